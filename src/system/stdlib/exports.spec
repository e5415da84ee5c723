# Numbers
abs  forward
labs  forward
llabs  forward
imaxabs  forward
div  forward
ldiv  forward
lldiv  forward
imaxdiv  forward
atoi  forward
atol  forward
atoll  forward
a64l  forward
l64a  forward
ecvt  forward
fcvt  forward
gcvt  forward
strtol  wrap
strtoul  wrap
strtonum  wrap
strtoll  wrap  darwin_strtol
strtoq  wrap  darwin_strtol
strtoimax  wrap  darwin_strtol
strtoull  wrap  darwin_strtoul
strtouq  wrap  darwin_strtoul
strtoumax  wrap  darwin_strtoul

# Random numbers
rand  wrap
rand_r  wrap
srand  wrap
sranddev  wrap
srandom  wrap
srandomdev  wrap
initstate  wrap
drand48  wrap
lrand48  wrap
mrand48  wrap
srand48  wrap
seed48  wrap
lcong48  wrap
arc4random  wrap
arc4random_buf  wrap
arc4random_uniform  wrap
arc4random_stir  wrap
getentropy  wrap
arc4random_addrandom  wrap  darwin_arc4random_stir
random  forward
setstate  forward
erand48  forward
nrand48  forward
jrand48  forward

# Sorting and searching
qsort  forward
bsearch  forward
lfind  forward
lsearch  forward
insque  forward
remque  forward
tsearch  forward
tfind  forward
tdelete  forward
twalk  forward
qsort_r  wrap
qsort_b  wrap
heapsort  wrap
heapsort_b  wrap
mergesort  wrap
mergesort_b  wrap
sradixsort  wrap
bsearch_b  wrap
radixsort  wrap  darwin_sradixsort
psort  forward  qsort
psort_r  wrap  darwin_qsort_r
psort_b  wrap  darwin_qsort_b
hcreate  wrap
hdestroy  wrap
hsearch  wrap

# Options
getopt  wrap
getopt_long  wrap
getopt_long_only  wrap
getsubopt  wrap
optarg  data
optind  data
opterr  data
optopt  data
optreset  data
suboptarg  data

# UUIDs
uuid_clear  wrap
uuid_copy  wrap
uuid_compare  wrap
uuid_is_null  wrap
uuid_generate_random  wrap
uuid_generate_time  wrap
uuid_parse  wrap
uuid_unparse_upper  wrap
uuid_unparse_lower  wrap
uuid_generate  wrap  darwin_uuid_generate_random
uuid_unparse  wrap  darwin_uuid_unparse_upper

# ndbm.h
dbm_open  wrap
dbm_close  wrap
dbm_store  wrap
dbm_fetch  wrap
dbm_delete  wrap
dbm_firstkey  wrap
dbm_nextkey  wrap
dbm_dirfno  wrap
dbm_error  wrap
dbm_clearerr  wrap

abort  wrap
abort_with_reason  wrap
abort_with_payload  wrap
