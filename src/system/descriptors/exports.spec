close  wrap
close$NOCANCEL  wrap
dup  wrap
dup2  wrap
getdtablesize  wrap
pipe  wrap
