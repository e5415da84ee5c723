# Multibyte conversions
___mb_cur_max  wrap
___mb_cur_max_l  wrap
mbrtowc  wrap
mbrtowc_l  wrap
wcrtomb  wrap
wcrtomb_l  wrap
mbsnrtowcs  wrap
mbsnrtowcs_l  wrap
wcsnrtombs  wrap
wcsnrtombs_l  wrap
mbrlen  wrap
mbrlen_l  wrap
mbtowc  wrap
mbtowc_l  wrap
mblen  wrap
mblen_l  wrap
wctomb  wrap
wctomb_l  wrap
mbsrtowcs  wrap
mbsrtowcs_l  wrap
wcsrtombs  wrap
wcsrtombs_l  wrap
mbstowcs  wrap
mbstowcs_l  wrap
wcstombs  wrap
wcstombs_l  wrap
btowc  wrap
btowc_l  wrap
wctob  wrap
wctob_l  wrap
mbsinit  wrap
mbsinit_l  wrap  darwin_mbsinit

# Locales
_c_locale  data
setlocale  wrap
newlocale  wrap
duplocale  wrap
freelocale  wrap
uselocale  wrap
querylocale  wrap
nl_langinfo  wrap
nl_langinfo_l  wrap
localeconv  wrap
localeconv_l  wrap
catopen  wrap
catgets  wrap
catclose  wrap

# Character classes
_DefaultRuneLocale  data
_CurrentRuneLocale  data
__mb_cur_max  data
___runetype  wrap
___runetype_l  wrap
___tolower  wrap
___tolower_l  wrap
___toupper  wrap
___toupper_l  wrap
__maskrune  wrap
__maskrune_l  wrap
iswctype  wrap
iswctype_l  wrap
digittoint  wrap
digittoint_l  wrap
nextwctype  wrap
nextwctype_l  wrap
towctrans  wrap
towctrans_l  wrap
wcwidth  wrap
wcwidth_l  wrap
wcswidth  wrap
wcswidth_l  wrap
__tolower  wrap  darwin____tolower
__tolower_l  wrap  darwin____tolower_l
tolower  wrap  darwin____tolower
tolower_l  wrap  darwin____tolower_l
towlower  wrap  darwin____tolower
towlower_l  wrap  darwin____tolower_l
__toupper  wrap  darwin____toupper
__toupper_l  wrap  darwin____toupper_l
toupper  wrap  darwin____toupper
toupper_l  wrap  darwin____toupper_l
towupper  wrap  darwin____toupper
towupper_l  wrap  darwin____toupper_l
__istype  wrap  darwin_iswctype
__istype_l  wrap  darwin_iswctype_l
__wcwidth  wrap  darwin_wcwidth
__wcwidth_l  wrap  darwin_wcwidth_l
__isctype  wrap  darwin_iswctype
isalnum  wrap
isalnum_l  wrap
iswalnum  wrap  darwin_isalnum
iswalnum_l  wrap  darwin_isalnum_l
isalpha  wrap
isalpha_l  wrap
iswalpha  wrap  darwin_isalpha
iswalpha_l  wrap  darwin_isalpha_l
isblank  wrap
isblank_l  wrap
iswblank  wrap  darwin_isblank
iswblank_l  wrap  darwin_isblank_l
iscntrl  wrap
iscntrl_l  wrap
iswcntrl  wrap  darwin_iscntrl
iswcntrl_l  wrap  darwin_iscntrl_l
isdigit  wrap
isdigit_l  wrap
iswdigit  wrap  darwin_isdigit
iswdigit_l  wrap  darwin_isdigit_l
isgraph  wrap
isgraph_l  wrap
iswgraph  wrap  darwin_isgraph
iswgraph_l  wrap  darwin_isgraph_l
islower  wrap
islower_l  wrap
iswlower  wrap  darwin_islower
iswlower_l  wrap  darwin_islower_l
isprint  wrap
isprint_l  wrap
iswprint  wrap  darwin_isprint
iswprint_l  wrap  darwin_isprint_l
ispunct  wrap
ispunct_l  wrap
iswpunct  wrap  darwin_ispunct
iswpunct_l  wrap  darwin_ispunct_l
isspace  wrap
isspace_l  wrap
iswspace  wrap  darwin_isspace
iswspace_l  wrap  darwin_isspace_l
isupper  wrap
isupper_l  wrap
iswupper  wrap  darwin_isupper
iswupper_l  wrap  darwin_isupper_l
isxdigit  wrap
isxdigit_l  wrap
iswxdigit  wrap  darwin_isxdigit
iswxdigit_l  wrap  darwin_isxdigit_l
isideogram  wrap
isideogram_l  wrap
iswideogram  wrap  darwin_isideogram
iswideogram_l  wrap  darwin_isideogram_l
isspecial  wrap
isspecial_l  wrap
iswspecial  wrap  darwin_isspecial
iswspecial_l  wrap  darwin_isspecial_l
isphonogram  wrap
isphonogram_l  wrap
iswphonogram  wrap  darwin_isphonogram
iswphonogram_l  wrap  darwin_isphonogram_l
isrune  wrap
isrune_l  wrap
iswrune  wrap  darwin_isrune
iswrune_l  wrap  darwin_isrune_l
isnumber  wrap  darwin_isdigit
isnumber_l  wrap  darwin_isdigit_l
iswnumber  wrap  darwin_isdigit
iswnumber_l  wrap  darwin_isdigit_l
ishexnumber  wrap  darwin_isxdigit
ishexnumber_l  wrap  darwin_isxdigit_l
iswhexnumber  wrap  darwin_isxdigit
iswhexnumber_l  wrap  darwin_isxdigit_l
isascii  forward
iswascii  forward  isascii
toascii  forward
wctype  wrap
wctype_l  wrap  darwin_wctype
wctrans  wrap
wctrans_l  wrap  darwin_wctrans

# Strings
wcpcpy  forward
wcpncpy  forward
wcscat  forward
wcschr  forward
wcscmp  forward
wcscpy  forward
wcscspn  forward
wcsdup  forward
wcslen  forward
wcsncat  forward
wcsncmp  forward
wcsncpy  forward
wcsnlen  forward
wcspbrk  forward
wcsrchr  forward
wcsspn  forward
wcsstr  forward
wcstok  forward
wmemchr  forward
wmemcmp  forward
wmemcpy  forward
wmemmove  forward
wmemset  forward
wcslcpy  wrap
wcslcat  wrap
strcasecmp_l  wrap
strncasecmp_l  wrap
strcasestr_l  wrap
wcscasecmp  wrap
wcscasecmp_l  wrap
wcsncasecmp  wrap
wcsncasecmp_l  wrap
strcoll  wrap
strcoll_l  wrap
wcscoll  wrap
wcscoll_l  wrap
strxfrm  wrap
strxfrm_l  wrap
wcsxfrm  wrap
wcsxfrm_l  wrap

# Numbers
atof  wrap
atof_l  wrap
strtof  wrap
strtof_l  wrap
strtod  wrap
strtod_l  wrap
strtold  wrap
strtold_l  wrap
wcstof  wrap
wcstof_l  wrap
wcstod  wrap
wcstod_l  wrap
wcstold  wrap
wcstold_l  wrap
wcstol  wrap
wcstol_l  wrap
wcstoul  wrap
wcstoul_l  wrap
wcstoll  wrap  darwin_wcstol
wcstoll_l  wrap  darwin_wcstol_l
wcstoimax  wrap  darwin_wcstol
wcstoimax_l  wrap  darwin_wcstol_l
wcstoull  wrap  darwin_wcstoul
wcstoull_l  wrap  darwin_wcstoul_l
wcstoumax  wrap  darwin_wcstoul
wcstoumax_l  wrap  darwin_wcstoul_l
strtol_l  wrap  darwin_strtol
strtoll_l  wrap  darwin_strtol
strtoq_l  wrap  darwin_strtol
strtoimax_l  wrap  darwin_strtol
strtoul_l  wrap  darwin_strtoul
strtoull_l  wrap  darwin_strtoul
strtouq_l  wrap  darwin_strtoul
strtoumax_l  wrap  darwin_strtoul
atoi_l  forward  atoi
atol_l  forward  atol
atoll_l  forward  atoll
