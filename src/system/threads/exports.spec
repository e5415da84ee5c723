# Threads
pthread_create                               wrap
pthread_create_suspended_np                  wrap
pthread_exit                                 wrap
pthread_join                                 wrap
pthread_join$NOCANCEL                        wrap
pthread_detach                               wrap
pthread_self                                 wrap
pthread_equal                                wrap
pthread_main_np                              wrap
pthread_main_thread_np                       wrap
pthread_is_threaded_np                       wrap
pthread_self_is_exiting_np                   wrap
pthread_threadid_np                          wrap
pthread_mach_thread_np                       wrap
pthread_from_mach_thread_np                  wrap
pthread_get_stackaddr_np                     wrap
pthread_get_stacksize_np                     wrap
pthread_getname_np                           wrap
pthread_setname_np                           wrap
pthread_cpu_number_np                        wrap
pthread_cancel                               wrap
pthread_testcancel                           wrap
pthread_setcancelstate                       wrap
pthread_setcanceltype                        wrap
pthread_key_create                           wrap
pthread_key_delete                           wrap
pthread_key_init_np                          wrap
pthread_getspecific                          wrap
pthread_setspecific                          wrap
pthread_once                                 wrap
pthread_attr_init                            wrap
pthread_attr_destroy                         wrap
pthread_attr_getdetachstate                  wrap
pthread_attr_setdetachstate                  wrap
pthread_attr_getguardsize                    wrap
pthread_attr_setguardsize                    wrap
pthread_attr_getscope                        wrap
pthread_attr_setscope                        wrap
pthread_attr_getstack                        wrap
pthread_attr_setstack                        wrap
pthread_attr_getstackaddr                    wrap
pthread_attr_setstackaddr                    wrap
pthread_attr_getstacksize                    wrap
pthread_attr_setstacksize                    wrap

# Scheduling
sched_yield                                  forward
pthread_yield_np                             forward sched_yield
sched_get_priority_min                       wrap
sched_get_priority_max                       wrap
qos_class_self                               wrap
qos_class_main                               wrap
pthread_getschedparam                        wrap
pthread_getconcurrency                       wrap
pthread_get_qos_class_np                     wrap
pthread_attr_getinheritsched                 wrap
pthread_attr_getschedparam                   wrap
pthread_attr_getschedpolicy                  wrap
pthread_attr_get_qos_class_np                wrap
pthread_setschedparam                        hint
pthread_setconcurrency                       hint
pthread_set_qos_class_self_np                hint
pthread_override_qos_class_start_np          hint
pthread_override_qos_class_end_np            hint
pthread_attr_setinheritsched                 hint
pthread_attr_setschedparam                   hint
pthread_attr_setschedpolicy                  hint
pthread_attr_set_qos_class_np                hint

# Mutexes
pthread_mutex_init                           wrap
pthread_mutex_destroy                        wrap
pthread_mutex_lock                           wrap
pthread_mutex_trylock                        wrap
pthread_mutex_unlock                         wrap
pthread_mutex_getprioceiling                 wrap
pthread_mutexattr_init                       wrap
pthread_mutexattr_destroy                    wrap
pthread_mutexattr_gettype                    wrap
pthread_mutexattr_settype                    wrap
pthread_mutexattr_getpshared                 wrap
pthread_mutexattr_setpshared                 wrap
pthread_mutexattr_getprotocol                wrap
pthread_mutexattr_getprioceiling             wrap
pthread_mutexattr_getpolicy_np               wrap
pthread_mutex_setprioceiling                 hint
pthread_mutexattr_setprotocol                hint
pthread_mutexattr_setprioceiling             hint
pthread_mutexattr_setpolicy_np               hint

# Condition variables
pthread_cond_init                            wrap
pthread_cond_destroy                         wrap
pthread_cond_wait                            wrap
pthread_cond_wait$NOCANCEL                   wrap
pthread_cond_timedwait                       wrap
pthread_cond_timedwait$NOCANCEL              wrap
pthread_cond_timedwait_relative_np           wrap
pthread_cond_signal                          wrap
pthread_cond_signal_thread_np                wrap
pthread_cond_broadcast                       wrap
pthread_condattr_init                        wrap
pthread_condattr_destroy                     wrap
pthread_condattr_getpshared                  wrap
pthread_condattr_setpshared                  wrap

# Read-write locks
pthread_rwlock_init                          wrap
pthread_rwlock_destroy                       wrap
pthread_rwlock_rdlock                        wrap
pthread_rwlock_tryrdlock                     wrap
pthread_rwlock_wrlock                        wrap
pthread_rwlock_trywrlock                     wrap
pthread_rwlock_unlock                        wrap
pthread_rwlockattr_init                      wrap darwin_pthread_condattr_init
pthread_rwlockattr_destroy                   wrap darwin_pthread_condattr_destroy
pthread_rwlockattr_getpshared                wrap darwin_pthread_condattr_getpshared
pthread_rwlockattr_setpshared                wrap darwin_pthread_condattr_setpshared

# Locks of one word, and waiting on an address
os_unfair_lock_lock                          wrap
os_unfair_lock_lock_with_flags               wrap
os_unfair_lock_trylock                       wrap
os_unfair_lock_unlock                        wrap
os_unfair_lock_assert_owner                  wrap
os_unfair_lock_assert_not_owner              wrap
os_unfair_lock_lock_with_options             wrap darwin_os_unfair_lock_lock
OSSpinLockLock                               wrap
OSSpinLockTry                                wrap
OSSpinLockUnlock                             wrap
__ulock_wait                                 wrap
__ulock_wait2                                wrap
__ulock_wake                                 wrap
os_sync_wait_on_address                      wrap
os_sync_wait_on_address_with_timeout         wrap
os_sync_wait_on_address_with_deadline        wrap
os_sync_wake_by_address_any                  wrap
os_sync_wake_by_address_all                  wrap
spin_lock                                    wrap darwin_OSSpinLockLock
_spin_lock                                   wrap darwin_OSSpinLockLock
spin_lock_try                                wrap darwin_OSSpinLockTry
_spin_lock_try                               wrap darwin_OSSpinLockTry
spin_unlock                                  wrap darwin_OSSpinLockUnlock
_spin_unlock                                 wrap darwin_OSSpinLockUnlock

# Atomic operations
OSAtomicAdd32                                wrap
OSAtomicAdd32Barrier                         wrap darwin_OSAtomicAdd32
OSAtomicAdd64                                wrap
OSAtomicAdd64Barrier                         wrap darwin_OSAtomicAdd64
OSAtomicIncrement32                          wrap
OSAtomicIncrement32Barrier                   wrap darwin_OSAtomicIncrement32
OSAtomicIncrement64                          wrap
OSAtomicIncrement64Barrier                   wrap darwin_OSAtomicIncrement64
OSAtomicDecrement32                          wrap
OSAtomicDecrement32Barrier                   wrap darwin_OSAtomicDecrement32
OSAtomicDecrement64                          wrap
OSAtomicDecrement64Barrier                   wrap darwin_OSAtomicDecrement64
OSAtomicAnd32                                wrap
OSAtomicAnd32Barrier                         wrap darwin_OSAtomicAnd32
OSAtomicOr32                                 wrap
OSAtomicOr32Barrier                          wrap darwin_OSAtomicOr32
OSAtomicXor32                                wrap
OSAtomicXor32Barrier                         wrap darwin_OSAtomicXor32
OSAtomicAnd32Orig                            wrap
OSAtomicAnd32OrigBarrier                     wrap darwin_OSAtomicAnd32Orig
OSAtomicOr32Orig                             wrap
OSAtomicOr32OrigBarrier                      wrap darwin_OSAtomicOr32Orig
OSAtomicXor32Orig                            wrap
OSAtomicXor32OrigBarrier                     wrap darwin_OSAtomicXor32Orig
OSAtomicCompareAndSwap32                     wrap
OSAtomicCompareAndSwap32Barrier              wrap darwin_OSAtomicCompareAndSwap32
OSAtomicCompareAndSwap64                     wrap
OSAtomicCompareAndSwap64Barrier              wrap darwin_OSAtomicCompareAndSwap64
OSAtomicTestAndSet                           wrap
OSAtomicTestAndSetBarrier                    wrap darwin_OSAtomicTestAndSet
OSAtomicTestAndClear                         wrap
OSAtomicTestAndClearBarrier                  wrap darwin_OSAtomicTestAndClear
OSAtomicCompareAndSwapInt                    wrap darwin_OSAtomicCompareAndSwap32
OSAtomicCompareAndSwapIntBarrier             wrap darwin_OSAtomicCompareAndSwap32
OSAtomicCompareAndSwapLong                   wrap darwin_OSAtomicCompareAndSwap64
OSAtomicCompareAndSwapLongBarrier            wrap darwin_OSAtomicCompareAndSwap64
OSAtomicCompareAndSwapPtr                    wrap darwin_OSAtomicCompareAndSwap64
OSAtomicCompareAndSwapPtrBarrier             wrap darwin_OSAtomicCompareAndSwap64
OSMemoryBarrier                              wrap
OSAtomicEnqueue                              wrap
OSAtomicDequeue                              wrap
OSAtomicFifoEnqueue                          wrap
OSAtomicFifoDequeue                          wrap
