# dlfcn.h
dladdr  wrap  darwin_traced_dladdr
dlclose  wrap
dlerror  wrap
dlopen  wrap
dlopen_from  wrap
dlopen_preflight  wrap
dlsym  wrap

# The program
NXArgc  data
NXArgv  data
environ  data  environ
__progname  data
_NSGetArgc  wrap
_NSGetArgv  wrap
_NSGetEnviron  wrap
_NSGetExecutablePath  wrap
_NSGetMachExecuteHeader  wrap  darwin__dyld_get_prog_image_header
_NSGetProgname  wrap
getprogname  wrap
setprogname  wrap
mach_init_routine  data  darwin_no_init_routine
_cthread_init_routine  data  darwin_no_init_routine
=dyld_stub_binder  fails

# Thread-local variables
__cxa_thread_atexit  wrap
_tlv_atexit  wrap
_tlv_bootstrap  fails
_tlv_exit  wrap  loader_run_thread_local_destructors

# Images
_dyld_find_unwind_sections  wrap
_dyld_get_dlopen_image_header  wrap
_dyld_get_image_header  wrap
_dyld_get_image_header_containing_address  wrap  darwin_dyld_image_header_containing_address
_dyld_get_image_name  wrap
_dyld_get_image_slide  wrap
_dyld_get_image_uuid  wrap
_dyld_get_image_vmaddr_slide  wrap
_dyld_get_prog_image_header  wrap
_dyld_image_containing_address  wrap
_dyld_image_count  wrap
_dyld_images_for_addresses  wrap
_dyld_is_memory_immutable  wrap
_dyld_lookup_section_info  wrap
dyld_dynamic_interpose  wrap
dyld_image_header_containing_address  wrap
dyld_image_path_containing_address  wrap

# Callbacks
_dyld_objc_notify_register  wrap
_dyld_objc_register_callbacks  wrap
_dyld_register_for_bulk_image_loads  wrap
_dyld_register_for_image_loads  wrap
_dyld_register_func_for_add_image  wrap
_dyld_register_func_for_remove_image  wrap

# Versions
NSVersionOfLinkTimeLibrary  wrap
NSVersionOfRunTimeLibrary  wrap
dyld_get_active_platform  wrap
dyld_get_base_platform  wrap
dyld_get_image_versions  wrap
dyld_get_min_os_version  wrap
dyld_get_program_min_os_version  wrap
dyld_get_program_sdk_version  wrap
dyld_get_sdk_version  wrap
dyld_is_simulator_platform  wrap
dyld_minos_at_least  wrap
dyld_program_minos_at_least  wrap
dyld_program_sdk_at_least  wrap
dyld_sdk_at_least  wrap

# The process
_dyld_atfork_parent  wrap
_dyld_atfork_prepare  wrap
_dyld_fork_child  wrap
dyld_has_inserted_or_interposing_libraries  wrap
dyld_process_is_restricted  wrap

# mach-o/getsect.h
get_edata  wrap
get_end  wrap
get_etext  wrap
getsectbyname  wrap
getsectbynamefromheader_64  wrap
getsectdata  wrap
getsectdatafromheader_64  wrap
getsectiondata  wrap
getsegbyname  wrap
getsegmentdata  wrap

# Deprecated
NSAddImage  wrap
NSAddLibrary  wrap
NSAddLibraryWithSearching  wrap  darwin_NSAddLibrary
NSAddressOfSymbol  wrap
NSCreateObjectFileImageFromFile  wrap
NSCreateObjectFileImageFromMemory  wrap
NSDestroyObjectFileImage  wrap
NSIsSymbolNameDefined  wrap
NSIsSymbolNameDefinedInImage  wrap
NSIsSymbolNameDefinedWithHint  wrap  darwin_NSIsSymbolNameDefined
NSLibraryNameForModule  wrap  darwin_dyld_image_path_containing_address
NSLinkEditError  wrap
NSLinkModule  wrap
NSLookupAndBindSymbol  wrap
NSLookupAndBindSymbolWithHint  wrap  darwin_NSLookupAndBindSymbol
NSLookupSymbolInImage  wrap
NSLookupSymbolInModule  wrap
NSModuleForSymbol  wrap  darwin_dyld_image_header_containing_address
NSNameOfModule  wrap  darwin_dyld_image_path_containing_address
NSUnLinkModule  wrap
_dyld_lookup_and_bind  wrap

# The shared cache
_dyld_get_shared_cache_range  wrap
_dyld_get_shared_cache_uuid  wrap
_dyld_shared_cache_contains_path  wrap
_dyld_shared_cache_real_path  wrap
dyld_shared_cache_file_path  wrap
