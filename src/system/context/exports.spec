setjmp       wrap arch_setjmp
_setjmp      wrap arch_setjmp_without_mask
sigsetjmp    wrap arch_sigsetjmp
longjmp      wrap
_longjmp     wrap
siglongjmp   wrap darwin_longjmp
longjmperror wrap
getcontext   wrap arch_getcontext
swapcontext  wrap arch_swapcontext
setcontext   wrap
makecontext  variadic:3
