# Standard error
err  variadic:2
verr  wrap
errc  variadic:3
verrc  wrap
errx  variadic:2
verrx  wrap
warn  variadic:1
vwarn  wrap
warnc  variadic:2
vwarnc  wrap
warnx  variadic:1
vwarnx  wrap
err_set_file  wrap
err_set_exit  wrap
err_set_exit_b  wrap
perror  wrap
__assert_rtn  wrap
fmtmsg  wrap

# The system log
openlog  wrap
closelog  wrap
setlogmask  wrap
syslog  variadic:2
vsyslog  wrap
syslog$DARWIN_EXTSN  variadic:2
_os_log_default  data
_os_log_disabled  data
os_log_create  wrap
os_log_is_enabled  wrap
os_log_is_debug_enabled  wrap
os_log_type_enabled  wrap
_os_log_impl  wrap
_os_log_debug_impl  wrap  darwin__os_log_impl
_os_log_error_impl  wrap  darwin__os_log_impl
_os_log_fault_impl  wrap  darwin__os_log_impl
_os_log_unreliable_impl  wrap  darwin__os_log_impl
os_signpost_id_generate  wrap
os_signpost_id_make_with_pointer  wrap
os_signpost_enabled  hint
_os_signpost_emit_with_name_impl  hint
asl_open  wrap
asl_new  wrap
asl_retain  wrap
asl_release  wrap
asl_close  wrap  darwin_asl_release
asl_free  wrap  darwin_asl_release
asl_get  wrap
asl_key  wrap
asl_set  wrap
asl_unset  wrap
asl_set_filter  wrap
asl_add_log_file  wrap
asl_remove_log_file  wrap
asl_send  wrap
asl_vlog  wrap
asl_log  variadic:4  darwin_asl_vlog
asl_log_message  variadic:2

# Visible text
vis  wrap
nvis  wrap
svis  wrap
snvis  wrap
strvis  wrap
stravis  wrap
strnvis  wrap
strsvis  wrap
strsnvis  wrap
strvisx  wrap
strnvisx  wrap
strenvisx  wrap
strsvisx  wrap
strsnvisx  wrap
strsenvisx  wrap
unvis  wrap
strunvis  wrap
strnunvis  wrap
strunvisx  wrap
strnunvisx  wrap
