// The built shims, as data in mydyld. The build defines their paths.
    .section .rodata
    .globl own_shim, own_shim_end, builders_shim, builders_shim_end
own_shim:
    .incbin OWN_SHIM
own_shim_end:
builders_shim:
#ifdef BUILDERS_SHIM
    .incbin BUILDERS_SHIM
#endif
builders_shim_end:
