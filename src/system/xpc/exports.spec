_xpc_type_array  data
_xpc_type_bool  data
_xpc_type_connection  data
_xpc_type_data  data
_xpc_type_date  data
_xpc_type_dictionary  data
_xpc_type_double  data
_xpc_type_error  data
_xpc_type_int64  data
_xpc_type_null  data
_xpc_type_string  data
_xpc_type_uint64  data
_xpc_type_uuid  data
_xpc_bool_true  data
_xpc_bool_false  data

xpc_retain  wrap  darwin_os_retain
xpc_release  wrap  darwin_dispatch_release
xpc_get_type  wrap
xpc_type_get_name  wrap
xpc_copy  wrap
xpc_equal  wrap
xpc_hash  wrap
xpc_null_create  wrap
xpc_bool_create  wrap
xpc_bool_get_value  wrap
xpc_int64_create  wrap
xpc_int64_get_value  wrap
xpc_uint64_create  wrap
xpc_uint64_get_value  wrap
xpc_double_create  wrap
xpc_double_get_value  wrap
xpc_date_create  wrap
xpc_date_get_value  wrap
xpc_date_create_from_current  wrap
xpc_data_create  wrap
xpc_data_get_length  wrap
xpc_data_get_bytes_ptr  wrap
xpc_data_get_bytes  wrap
xpc_string_create  wrap
xpc_string_create_with_format_and_arguments  wrap
xpc_string_create_with_format  variadic:1  darwin_xpc_string_create_with_format_and_arguments
xpc_string_get_length  wrap
xpc_string_get_string_ptr  wrap
xpc_uuid_create  wrap
xpc_uuid_get_bytes  wrap

xpc_array_create  wrap
xpc_array_create_empty  wrap
xpc_array_get_count  wrap
xpc_array_apply  wrap
xpc_array_get_array  wrap
xpc_array_get_dictionary  wrap
xpc_array_append_value  wrap
xpc_array_get_value  wrap
xpc_array_set_value  wrap
xpc_array_get_bool  wrap
xpc_array_set_bool  wrap
xpc_array_get_int64  wrap
xpc_array_set_int64  wrap
xpc_array_get_uint64  wrap
xpc_array_set_uint64  wrap
xpc_array_get_double  wrap
xpc_array_set_double  wrap
xpc_array_get_date  wrap
xpc_array_set_date  wrap
xpc_array_get_data  wrap
xpc_array_set_data  wrap
xpc_array_get_string  wrap
xpc_array_set_string  wrap
xpc_array_get_uuid  wrap
xpc_array_set_uuid  wrap

xpc_dictionary_create  wrap
xpc_dictionary_create_empty  wrap
xpc_dictionary_get_count  wrap
xpc_dictionary_apply  wrap
xpc_dictionary_get_array  wrap
xpc_dictionary_get_dictionary  wrap
xpc_dictionary_get_value  wrap
xpc_dictionary_set_value  wrap
xpc_dictionary_get_bool  wrap
xpc_dictionary_set_bool  wrap
xpc_dictionary_get_int64  wrap
xpc_dictionary_set_int64  wrap
xpc_dictionary_get_uint64  wrap
xpc_dictionary_set_uint64  wrap
xpc_dictionary_get_double  wrap
xpc_dictionary_set_double  wrap
xpc_dictionary_get_date  wrap
xpc_dictionary_set_date  wrap
xpc_dictionary_get_data  wrap
xpc_dictionary_set_data  wrap
xpc_dictionary_get_string  wrap
xpc_dictionary_set_string  wrap
xpc_dictionary_get_uuid  wrap
xpc_dictionary_set_uuid  wrap

# There is no launchd, so no service is ever found
_xpc_error_key_description  data
_xpc_error_connection_interrupted  data
_xpc_error_connection_invalid  data
_xpc_error_termination_imminent  data
xpc_connection_create_mach_service  fails
xpc_connection_create  fails  darwin_xpc_connection_create_mach_service
xpc_connection_set_event_handler  fails
xpc_connection_activate  fails
xpc_connection_resume  fails  darwin_xpc_connection_activate
xpc_connection_cancel  fails  darwin_xpc_connection_activate
xpc_connection_send_message  fails
xpc_connection_send_message_with_reply  fails
xpc_connection_send_message_with_reply_sync  fails
