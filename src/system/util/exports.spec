getbsize  wrap
rpmatch  wrap
fparseln  wrap
sl_init  wrap
sl_add  wrap
sl_find  wrap
sl_free  wrap

sysdir_start_search_path_enumeration  wrap
sysdir_get_next_search_path_enumeration  wrap
NSStartSearchPathEnumeration  wrap  darwin_sysdir_start_search_path_enumeration
NSGetNextSearchPathEnumeration  wrap  darwin_sysdir_get_next_search_path_enumeration

NXGetAllArchInfos  wrap
NXGetLocalArchInfo  wrap
NXGetArchInfoFromName  wrap
NXGetArchInfoFromCpuType  wrap
NXFreeArchInfo  wrap
NXFindBestFatArch  wrap
NXFindBestFatArch_64  wrap

library /usr/lib/libutil.dylib
humanize_number  wrap
expand_number  wrap
