__stack_chk_guard  data
