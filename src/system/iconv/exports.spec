library /usr/lib/libcharset.1.dylib
locale_charset  wrap

library /usr/lib/libiconv.2.dylib
reexport /usr/lib/libcharset.1.dylib
_libiconv_version  data
iconv_open  wrap
iconv_open_into  wrap
iconv  wrap
iconv_close  wrap
iconvctl  wrap
iconvlist  wrap
iconv_canonicalize  wrap

# The names that GNU's iconv.h gives them
libiconv_open  wrap  darwin_iconv_open
libiconv_open_into  wrap  darwin_iconv_open_into
libiconv  wrap  darwin_iconv
libiconv_close  wrap  darwin_iconv_close
libiconvctl  wrap  darwin_iconvctl
libiconvlist  wrap  darwin_iconvlist
