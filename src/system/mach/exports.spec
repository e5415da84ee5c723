# Names
mach_task_self_  data
bootstrap_port  data
mach_task_self  wrap
task_self_trap  wrap  darwin_mach_task_self
mach_task_is_self  wrap
mach_host_self  wrap
host_self_trap  wrap  darwin_mach_host_self
mach_thread_self  wrap
thread_self_trap  wrap  darwin_mach_thread_self

# Time
mach_absolute_time  wrap
mach_approximate_time  wrap
mach_continuous_time  wrap
mach_continuous_approximate_time  wrap  darwin_mach_continuous_time
mach_timebase_info  wrap
mach_timebase_info_trap  wrap  darwin_mach_timebase_info
mach_wait_until  wrap
mach_get_times  wrap
host_get_clock_service  wrap
clock_get_time  wrap
clock_get_attributes  wrap
clock_sleep  wrap

# Semaphores
semaphore_create  wrap
semaphore_destroy  wrap
semaphore_signal  wrap
semaphore_signal_all  wrap
semaphore_signal_thread  wrap
semaphore_wait  wrap
semaphore_wait_signal  wrap
semaphore_timedwait  wrap
semaphore_timedwait_signal  wrap

# Ports
mach_port_allocate  wrap
mach_port_construct  wrap
mach_port_deallocate  wrap
mach_port_destroy  wrap
mach_port_destruct  wrap
mach_port_extract_member  wrap
mach_port_extract_right  wrap
mach_port_get_attributes  wrap
mach_port_get_context  wrap
mach_port_get_refs  wrap
mach_port_get_set_status  wrap
mach_port_guard  wrap
mach_port_insert_member  wrap
mach_port_insert_right  wrap
mach_port_mod_refs  wrap
mach_port_move_member  wrap
mach_port_names  wrap
mach_port_request_notification  wrap
mach_port_set_attributes  wrap
mach_port_set_context  wrap
mach_port_set_mscount  wrap
mach_port_set_seqno  wrap
mach_port_type  wrap
mach_port_unguard  wrap
mach_reply_port  wrap
bootstrap_look_up  fails
bootstrap_check_in  fails  darwin_bootstrap_look_up
bootstrap_register  fails  darwin_bootstrap_look_up

# Messages
mach_msg  wrap
mach_msg_overwrite  wrap
mach_msg_send  wrap
mach_msg_receive  wrap
mach_msg_destroy  wrap
mach_msg_server  wrap
mach_msg_server_once  wrap
mach_msg_server_importance  wrap  darwin_mach_msg_server
NDR_record  data
mig_allocate  wrap
mig_deallocate  wrap
mig_get_reply_port  wrap
mig_put_reply_port  wrap
mig_dealloc_reply_port  wrap
mig_reply_setup  wrap
mig_strncpy  wrap
mig_strncpy_zerofill  wrap
voucher_mach_msg_set  hint
voucher_mach_msg_clear  hint  darwin_voucher_mach_msg_set
voucher_mach_msg_adopt  hint  darwin_voucher_mach_msg_set
voucher_mach_msg_revert  hint  darwin_voucher_mach_msg_set

# Exceptions
task_get_exception_ports  wrap
thread_get_exception_ports  wrap  darwin_task_get_exception_ports
task_set_exception_ports  wrap
thread_set_exception_ports  wrap  darwin_task_set_exception_ports
task_swap_exception_ports  wrap
thread_swap_exception_ports  wrap  darwin_task_swap_exception_ports
exc_server  wrap

# The task, its threads and the host
task_info  wrap
task_threads  wrap
task_get_special_port  wrap
task_for_pid  wrap
task_name_for_pid  wrap  darwin_task_for_pid
pid_for_task  wrap
task_policy_set  hint  darwin_thread_policy_set
task_policy_get  hint  darwin_thread_policy_get
thread_info  wrap
thread_suspend  wrap
thread_resume  wrap
thread_abort_safely  wrap
thread_abort  wrap  darwin_thread_abort_safely
thread_get_state  wrap
thread_set_state  wrap
thread_policy_set  hint
thread_policy_get  hint
thread_switch  wrap
swtch  wrap
swtch_pri  wrap  darwin_swtch
host_info  wrap
host_kernel_version  wrap
host_page_size  wrap
host_processor_info  wrap
host_statistics  wrap
host_statistics64  wrap

# Results
mach_error  wrap
mach_error_string  wrap
mach_error_type  wrap

# Memory
vm_page_size  data
vm_page_mask  data
vm_page_shift  data
vm_kernel_page_size  data  darwin_vm_page_size
vm_kernel_page_mask  data  darwin_vm_page_mask
vm_kernel_page_shift  data  darwin_vm_page_shift
vm_allocate  wrap
mach_vm_allocate  wrap  darwin_vm_allocate
vm_behavior_set  wrap
mach_vm_behavior_set  wrap  darwin_vm_behavior_set
vm_copy  wrap
mach_vm_copy  wrap  darwin_vm_copy
vm_deallocate  wrap
mach_vm_deallocate  wrap  darwin_vm_deallocate
vm_inherit  wrap
mach_vm_inherit  wrap  darwin_vm_inherit
vm_map  wrap
mach_vm_map  wrap  darwin_vm_map
vm_msync  wrap
mach_vm_msync  wrap  darwin_vm_msync
vm_protect  wrap
mach_vm_protect  wrap  darwin_vm_protect
vm_read  wrap
mach_vm_read  wrap  darwin_vm_read
vm_read_overwrite  wrap
mach_vm_read_overwrite  wrap  darwin_vm_read_overwrite
vm_remap  wrap
mach_vm_remap  wrap  darwin_vm_remap
vm_remap_new  wrap
mach_vm_remap_new  wrap  darwin_vm_remap_new
vm_write  wrap
mach_vm_write  wrap  darwin_vm_write
vm_region_64  wrap
mach_vm_region  wrap  darwin_vm_region_64
vm_region_recurse_64  wrap
mach_vm_region_recurse  wrap  darwin_vm_region_recurse_64
mach_make_memory_entry  wrap
mach_make_memory_entry_64  wrap  darwin_mach_make_memory_entry

# The traps behind some of the above
_kernelrpc_mach_vm_allocate_trap  wrap  darwin_vm_allocate
_kernelrpc_mach_vm_deallocate_trap  wrap  darwin_vm_deallocate
_kernelrpc_mach_vm_protect_trap  wrap  darwin_vm_protect
_kernelrpc_mach_vm_map_trap  wrap
_kernelrpc_mach_port_allocate_trap  wrap  darwin_mach_port_allocate
_kernelrpc_mach_port_construct_trap  wrap  darwin_mach_port_construct
_kernelrpc_mach_port_deallocate_trap  wrap  darwin_mach_port_deallocate
_kernelrpc_mach_port_destruct_trap  wrap  darwin_mach_port_destruct
_kernelrpc_mach_port_extract_member_trap  wrap  darwin_mach_port_extract_member
_kernelrpc_mach_port_get_attributes_trap  wrap  darwin_mach_port_get_attributes
_kernelrpc_mach_port_guard_trap  wrap  darwin_mach_port_guard
_kernelrpc_mach_port_insert_member_trap  wrap  darwin_mach_port_insert_member
_kernelrpc_mach_port_insert_right_trap  wrap  darwin_mach_port_insert_right
_kernelrpc_mach_port_mod_refs_trap  wrap  darwin_mach_port_mod_refs
_kernelrpc_mach_port_move_member_trap  wrap  darwin_mach_port_move_member
_kernelrpc_mach_port_request_notification_trap  wrap  darwin_mach_port_request_notification
_kernelrpc_mach_port_type_trap  wrap  darwin_mach_port_type
_kernelrpc_mach_port_unguard_trap  wrap  darwin_mach_port_unguard
mach_msg_trap  wrap  darwin_mach_msg
mach_msg_overwrite_trap  wrap  darwin_mach_msg_overwrite
semaphore_signal_trap  wrap  darwin_semaphore_signal
semaphore_signal_all_trap  wrap  darwin_semaphore_signal_all
semaphore_signal_thread_trap  wrap  darwin_semaphore_signal_thread
semaphore_wait_trap  wrap  darwin_semaphore_wait
semaphore_wait_signal_trap  wrap  darwin_semaphore_wait_signal
