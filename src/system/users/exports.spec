getpwnam  wrap
getpwuid  wrap
getpwnam_r  wrap
getpwuid_r  wrap
getpwent  wrap
endpwent  wrap
setpwent  wrap  darwin_endpwent
setpassent  wrap  darwin_endpwent
getgrnam  wrap
getgrgid  wrap
getgrnam_r  wrap
getgrgid_r  wrap
getgrent  wrap
endgrent  wrap
setgrent  wrap  darwin_endgrent
setgroupent  wrap  darwin_endgrent
user_from_uid  wrap
group_from_gid  wrap
getgrouplist  wrap
initgroups  wrap
getlogin  wrap
getlogin_r  wrap
getusershell  forward
setusershell  forward
endusershell  forward

getgrouplist_2  wrap
getpwuuid  wrap
getpwuuid_r  wrap
getgruuid  wrap
getgruuid_r  wrap
mbr_uid_to_uuid  wrap
mbr_gid_to_uuid  wrap
mbr_uuid_to_id  wrap
mbr_check_membership  wrap

getutxent  wrap
getutxid  wrap
getutxline  wrap
pututxline  wrap
utmpxname  wrap
setutxent  forward
endutxent  forward
