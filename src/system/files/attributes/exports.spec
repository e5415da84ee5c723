getxattr  wrap
fgetxattr  wrap
setxattr  wrap
fsetxattr  wrap
listxattr  wrap
flistxattr  wrap
removexattr  wrap
fremovexattr  wrap

getattrlist  wrap
fgetattrlist  wrap
getattrlistat  wrap
getattrlistbulk  wrap
setattrlist  wrap
fsetattrlist  wrap
setattrlistat  wrap

acl_init  wrap
acl_dup  wrap
acl_free  wrap
acl_valid  wrap
acl_create_entry  wrap
acl_create_entry_np  wrap
acl_delete_entry  wrap
acl_get_entry  wrap
acl_copy_entry  wrap
acl_get_tag_type  wrap
acl_set_tag_type  wrap
acl_get_qualifier  wrap
acl_set_qualifier  wrap
acl_get_permset  wrap
acl_set_permset  wrap
acl_get_flagset_np  wrap
acl_set_flagset_np  wrap
acl_maximal_permset_mask_np  wrap
acl_get_permset_mask_np  wrap
acl_set_permset_mask_np  wrap
acl_add_perm  wrap  acl_add_to_set
acl_delete_perm  wrap  acl_remove_from_set
acl_clear_perms  wrap  acl_clear_set
acl_get_perm_np  wrap  acl_set_has
acl_add_flag_np  wrap  acl_add_to_set
acl_delete_flag_np  wrap  acl_remove_from_set
acl_clear_flags_np  wrap  acl_clear_set
acl_get_flag_np  wrap  acl_set_has
acl_get_fd  fails
acl_get_fd_np  fails
acl_get_file  fails
acl_get_link_np  fails
acl_set_fd  fails
acl_set_fd_np  fails
acl_set_file  fails
acl_set_link_np  fails

filesec_init  wrap
filesec_dup  wrap
filesec_free  wrap
filesec_get_property  wrap
filesec_query_property  wrap
filesec_set_property  wrap
filesec_unset_property  wrap
statx_np$INODE64  wrap  @x86_64
statx_np  wrap  @arm64
lstatx_np$INODE64  wrap  @x86_64
lstatx_np  wrap  @arm64
fstatx_np$INODE64  wrap  @x86_64
fstatx_np  wrap  @arm64
chmodx_np  wrap
fchmodx_np  wrap
statx64_np  wrap  darwin_statx_np  @x86_64
lstatx64_np  wrap  darwin_lstatx_np  @x86_64
fstatx64_np  wrap  darwin_fstatx_np  @x86_64
openx_np  wrap
mkdirx_np  wrap
mkfifox_np  wrap
