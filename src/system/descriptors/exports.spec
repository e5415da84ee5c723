close  wrap
close$NOCANCEL  wrap  darwin_close_nocancel
dup  wrap
dup2  wrap
getdtablesize  wrap
pipe  wrap
