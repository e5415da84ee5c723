dispatch_retain  wrap
dispatch_release  wrap
dispatch_get_context  wrap
dispatch_set_context  wrap
dispatch_set_finalizer_f  wrap
dispatch_set_target_queue  wrap
dispatch_activate  wrap
dispatch_suspend  wrap
dispatch_resume  wrap
dispatch_set_qos_class_floor  hint

dispatch_once  wrap
dispatch_once_f  wrap
dispatch_time  wrap
dispatch_walltime  wrap
dispatch_semaphore_create  wrap
dispatch_semaphore_signal  wrap
dispatch_semaphore_wait  wrap

_dispatch_main_q  data
_dispatch_queue_attr_concurrent  data
dispatch_main  wrap
dispatch_get_global_queue  wrap
dispatch_get_current_queue  wrap
dispatch_queue_create  wrap
dispatch_queue_create_with_target  wrap
dispatch_queue_create_with_target$V2  wrap
dispatch_workloop_create  wrap
dispatch_workloop_create_inactive  wrap
dispatch_queue_attr_make_initially_inactive  wrap
dispatch_queue_attr_make_with_qos_class  hint
dispatch_queue_attr_make_with_autorelease_frequency  hint
dispatch_queue_get_label  wrap
dispatch_queue_get_qos_class  wrap
dispatch_queue_set_specific  wrap
dispatch_queue_get_specific  wrap
dispatch_get_specific  wrap
dispatch_assert_queue  wrap
dispatch_assert_queue$V2  wrap
dispatch_assert_queue_barrier  wrap
dispatch_assert_queue_not  wrap
dispatch_assert_queue_not$V2  wrap

dispatch_async  wrap
dispatch_async_f  wrap
dispatch_sync  wrap
dispatch_sync_f  wrap
dispatch_barrier_async  wrap
dispatch_barrier_async_f  wrap
dispatch_barrier_sync  wrap
dispatch_barrier_sync_f  wrap
dispatch_async_and_wait  wrap  darwin_dispatch_sync
dispatch_async_and_wait_f  wrap  darwin_dispatch_sync_f
dispatch_barrier_async_and_wait  wrap  darwin_dispatch_barrier_sync
dispatch_barrier_async_and_wait_f  wrap  darwin_dispatch_barrier_sync_f
dispatch_apply  wrap
dispatch_apply_f  wrap
dispatch_after  wrap
dispatch_after_f  wrap

dispatch_group_create  wrap
dispatch_group_enter  wrap
dispatch_group_leave  wrap
dispatch_group_wait  wrap
dispatch_group_async  wrap
dispatch_group_async_f  wrap
dispatch_group_notify  wrap
dispatch_group_notify_f  wrap

dispatch_block_create  wrap
dispatch_block_create_with_qos_class  wrap
dispatch_block_perform  wrap
dispatch_block_wait  wrap
dispatch_block_notify  wrap
dispatch_block_cancel  wrap
dispatch_block_testcancel  wrap
