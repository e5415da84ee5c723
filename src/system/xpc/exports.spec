_xpc_type_date  data
xpc_date_create  wrap
xpc_date_create_from_current  wrap
xpc_date_get_value  wrap
xpc_get_type  wrap
xpc_retain  wrap
xpc_release  wrap
