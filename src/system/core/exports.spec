__error  forward  __errno_location
__stack_chk_guard  data
