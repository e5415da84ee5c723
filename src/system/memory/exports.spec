# Mappings
mmap  wrap
munmap  wrap
mprotect  wrap
madvise  wrap
msync  wrap
msync$NOCANCEL  wrap
mlock  wrap
munlock  wrap
mincore  wrap
minherit  wrap
getpagesize  wrap
posix_madvise  wrap  darwin_madvise
sbrk  wrap
brk  fails
mlockall  fails
munlockall  fails  darwin_mlockall

# Generated code
pthread_jit_write_protect_supported_np  wrap
pthread_jit_write_with_callback_np  wrap
sys_icache_invalidate  wrap
sys_dcache_flush  wrap
sys_cache_control  wrap
__clear_cache  wrap
pthread_jit_write_protect_np  hint
pthread_jit_write_freeze_callbacks_np  hint  darwin_pthread_jit_write_protect_np

# The heap
malloc  wrap
calloc  wrap
realloc  wrap
free  wrap
reallocf  wrap
reallocarray$DARWIN_EXTSN  wrap
reallocarrayf$DARWIN_EXTSN  wrap
valloc  wrap
posix_memalign  wrap
aligned_alloc  wrap
malloc_size  wrap
malloc_good_size  wrap
mstats  wrap
vfree  wrap  darwin_free
malloc_logger  data

# Zones
malloc_default_zone  wrap
malloc_default_purgeable_zone  wrap
malloc_create_zone  wrap
malloc_destroy_zone  wrap
malloc_get_all_zones  wrap
malloc_set_zone_name  wrap
malloc_get_zone_name  wrap
malloc_zone_register  wrap
malloc_zone_unregister  wrap
malloc_zone_from_ptr  wrap
malloc_zone_malloc  wrap
malloc_zone_calloc  wrap
malloc_zone_valloc  wrap
malloc_zone_realloc  wrap
malloc_zone_memalign  wrap
malloc_zone_free  wrap
malloc_zone_batch_malloc  wrap
malloc_zone_batch_free  wrap
malloc_zone_pressure_relief  wrap
malloc_zone_statistics  wrap
malloc_make_purgeable  hint
malloc_make_nonpurgeable  hint  darwin_malloc_make_purgeable

# A type, the last argument, only guides where a block is placed.
malloc_type_malloc  wrap  darwin_malloc
malloc_type_calloc  wrap  darwin_calloc
malloc_type_realloc  wrap  darwin_realloc
malloc_type_free  wrap  darwin_free
malloc_type_valloc  wrap  darwin_valloc
malloc_type_aligned_alloc  wrap  darwin_aligned_alloc
malloc_type_posix_memalign  wrap  darwin_posix_memalign
malloc_type_zone_malloc  wrap  darwin_malloc_zone_malloc
malloc_type_zone_calloc  wrap  darwin_malloc_zone_calloc
malloc_type_zone_realloc  wrap  darwin_malloc_zone_realloc
malloc_type_zone_free  wrap  darwin_malloc_zone_free
malloc_type_zone_valloc  wrap  darwin_malloc_zone_valloc
malloc_type_zone_memalign  wrap  darwin_malloc_zone_memalign

# Atomics
__atomic_is_lock_free  wrap
__atomic_load  wrap
__atomic_store  wrap
__atomic_exchange  wrap
__atomic_compare_exchange  wrap
atomic_flag_test_and_set  wrap
atomic_flag_clear  wrap
atomic_thread_fence  wrap
atomic_flag_test_and_set_explicit  wrap  darwin_atomic_flag_test_and_set
atomic_flag_clear_explicit  wrap  darwin_atomic_flag_clear
atomic_signal_fence  wrap  darwin_atomic_thread_fence
