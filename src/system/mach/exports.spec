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
mach_port_deallocate  wrap

# Memory
vm_page_size  data
vm_page_mask  data
vm_page_shift  data
vm_kernel_page_size  data  darwin_vm_page_size
vm_kernel_page_mask  data  darwin_vm_page_mask
vm_kernel_page_shift  data  darwin_vm_page_shift
