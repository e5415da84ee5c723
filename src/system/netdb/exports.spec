getaddrinfo  wrap
freeaddrinfo  wrap
getnameinfo  wrap
gai_strerror  wrap
gethostbyname  wrap
gethostbyname2  wrap
gethostbyaddr  wrap
gethostent  wrap
gethostname  wrap
getdomainname  wrap
getipnodebyname  wrap
getipnodebyaddr  wrap
herror  wrap
getservbyname  wrap
getservbyport  wrap
getservent  wrap
getprotobyname  wrap
getprotobynumber  wrap
getprotoent  wrap
getnetbyname  wrap
getnetbyaddr  wrap
getnetent  wrap
getrpcbyname  wrap
getrpcbynumber  wrap
getrpcent  wrap
sethostent  wrap
setnetent  wrap
setprotoent  wrap
setservent  wrap
setrpcent  wrap
setnetgrent  wrap
innetgr  wrap
ether_hostton  wrap
ether_ntohost  wrap
endhostent  forward
endnetent  forward
endprotoent  forward
endservent  forward
endrpcent  forward
endnetgrent  forward
getnetgrent  forward
hstrerror  forward
freehostent  forward  free
sethostname  errno
setdomainname  errno
h_errno  data

_res  data
res_init  wrap  darwin_res_9_init
res_query  wrap  darwin_res_9_query
res_search  wrap  darwin_res_9_search
dn_expand  errno

DNSServiceBrowse  fails  fail_service_discovery
DNSServiceCreateConnection  fails  fail_service_discovery
DNSServiceEnumerateDomains  fails  fail_service_discovery
DNSServiceGetAddrInfo  fails  fail_service_discovery
DNSServiceQueryRecord  fails  fail_service_discovery
DNSServiceRegister  fails  fail_service_discovery
DNSServiceResolve  fails  fail_service_discovery
DNSServiceRefSockFD  fails

library /usr/lib/libresolv.9.dylib
res_9_ninit  wrap
res_9_nclose  wrap
res_9_ndestroy  wrap
res_9_nquery  wrap
res_9_nsearch  wrap
res_9_nquerydomain  wrap
res_9_nsend  wrap
res_9_nmkquery  wrap
res_9_getservers  wrap
res_9_setservers  wrap
res_9_init  wrap
res_9_query  wrap
res_9_search  wrap
res_9_querydomain  wrap
res_9_send  wrap
res_9_mkquery  wrap
res_9_close  wrap  darwin_res_9_nclose
res_9_dn_expand  errno  dn_expand
res_9_dn_comp  errno  dn_comp
res_9_dn_skipname  errno  dn_skipname
res_9_ns_initparse  errno  ns_initparse
res_9_ns_parserr  errno  ns_parserr
res_9_ns_skiprr  errno  ns_skiprr
res_9_ns_name_uncompress  errno  ns_name_uncompress
res_9_ns_name_compress  errno  ns_name_compress
res_9_ns_name_ntop  errno  ns_name_ntop
res_9_ns_name_pton  errno  ns_name_pton
res_9_ns_name_unpack  errno  ns_name_unpack
res_9_ns_name_pack  errno  ns_name_pack
res_9_ns_name_skip  errno  ns_name_skip
res_9_ns_sprintrr  errno  ns_sprintrr
res_9_ns_get16  forward  ns_get16
res_9_ns_get32  forward  ns_get32
res_9_ns_put16  forward  ns_put16
res_9_ns_put32  forward  ns_put32
res_9_ns_msg_getflag  forward  ns_msg_getflag
res_9_b64_ntop  forward  __b64_ntop
res_9_b64_pton  forward  __b64_pton
