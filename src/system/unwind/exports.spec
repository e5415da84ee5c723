# <unwind.h>. A personality routine reaches a frame only through these, so libgcc's serve.
_Unwind_Backtrace  wrap
_Unwind_DeleteException  forward
_Unwind_FindEnclosingFunction  wrap
_Unwind_Find_FDE  wrap
_Unwind_ForcedUnwind  forward  @x86_64
_Unwind_ForcedUnwind  wrap  @arm64
_Unwind_GetCFA  forward
_Unwind_GetDataRelBase  forward
_Unwind_GetGR  wrap
_Unwind_GetIP  forward
_Unwind_GetIPInfo  forward
_Unwind_GetLanguageSpecificData  forward
_Unwind_GetRegionStart  forward
_Unwind_GetTextRelBase  forward
_Unwind_RaiseException  forward  @x86_64
_Unwind_RaiseException  wrap  @arm64
_Unwind_Resume  forward
_Unwind_Resume_or_Rethrow  forward  @x86_64
_Unwind_Resume_or_Rethrow  wrap  @arm64
_Unwind_SetGR  forward
_Unwind_SetIP  forward
__gcc_personality_v0  forward

# Code from a JIT
__register_frame  wrap
__deregister_frame  wrap
__unw_add_dynamic_fde  wrap  darwin___register_frame
__unw_remove_dynamic_fde  wrap  darwin___deregister_frame
__unw_add_dynamic_eh_frame_section  wrap
__unw_remove_dynamic_eh_frame_section  wrap
__unw_add_find_dynamic_unwind_sections  wrap
__unw_remove_find_dynamic_unwind_sections  wrap

# <libunwind.h>
unw_getcontext  wrap  arch_save_unwind_registers
unw_resume  wrap  arch_load_unwind_registers
unw_init_local  wrap
unw_step  wrap
unw_get_reg  wrap
unw_set_reg  wrap
unw_get_fpreg  wrap
unw_set_fpreg  wrap
unw_is_fpreg  wrap
unw_regname  wrap
unw_is_signal_frame  wrap
unw_get_proc_info  wrap
unw_get_proc_name  wrap
unw_local_addr_space  data

# <execinfo.h>
backtrace  wrap
backtrace_async  wrap
backtrace_from_fp  wrap
backtrace_image_offsets  wrap
backtrace_symbols  wrap
backtrace_symbols_fd  wrap
