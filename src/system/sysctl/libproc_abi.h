// The numbers and structures of libproc.
// sdk: libproc.h
#pragma once

#include <stdint.h>

enum {
    DARWIN_PROC_ALL_PIDS = 1,
    DARWIN_PROC_PGRP_ONLY = 2,
    DARWIN_PROC_TTY_ONLY = 3,
    DARWIN_PROC_UID_ONLY = 4,
    DARWIN_PROC_RUID_ONLY = 5,
    DARWIN_PROC_PPID_ONLY = 6,
};

enum {
    DARWIN_PROC_PIDLISTFDS = 1,
    DARWIN_PROC_PIDTASKALLINFO = 2,
    DARWIN_PROC_PIDTBSDINFO = 3,
    DARWIN_PROC_PIDTASKINFO = 4,
    DARWIN_PROC_PIDVNODEPATHINFO = 9,
    DARWIN_PROC_PIDT_SHORTBSDINFO = 13,
};

enum {
    DARWIN_PROC_FLAG_TRACED = 0x2,
    DARWIN_PROC_FLAG_LP64 = 0x10,
    DARWIN_PROC_FLAG_SLEADER = 0x20,
    DARWIN_PROC_FLAG_CTTY = 0x40,
    DARWIN_PROC_FLAG_CONTROLT = 0x80,
};

enum {
    DARWIN_PROX_FDTYPE_VNODE = 1,
    DARWIN_PROX_FDTYPE_SOCKET = 2,
    DARWIN_PROX_FDTYPE_KQUEUE = 5,
    DARWIN_PROX_FDTYPE_PIPE = 6,
};

enum { DARWIN_PROC_PIDFDVNODEPATHINFO = 2 };
enum { DARWIN_PROC_PIDPATHINFO_SIZE = 1024, DARWIN_PROC_PIDPATHINFO_MAXSIZE = 4096 };

struct darwin_proc_bsdinfo {
    uint32_t pbi_flags, pbi_status, pbi_xstatus, pbi_pid, pbi_ppid;
    uint32_t pbi_uid, pbi_gid, pbi_ruid, pbi_rgid, pbi_svuid, pbi_svgid, rfu_1;
    char pbi_comm[16], pbi_name[32];
    uint32_t pbi_nfiles, pbi_pgid, pbi_pjobc, e_tdev, e_tpgid;
    int32_t pbi_nice;
    uint64_t pbi_start_tvsec, pbi_start_tvusec;
};

struct darwin_proc_bsdshortinfo {
    uint32_t pbsi_pid, pbsi_ppid, pbsi_pgid, pbsi_status;
    char pbsi_comm[16];
    uint32_t pbsi_flags, pbsi_uid, pbsi_gid, pbsi_ruid, pbsi_rgid, pbsi_svuid, pbsi_svgid, pbsi_rfu;
};

struct darwin_proc_taskinfo {
    uint64_t pti_virtual_size, pti_resident_size, pti_total_user, pti_total_system;
    uint64_t pti_threads_user, pti_threads_system;
    int32_t pti_policy, pti_faults, pti_pageins;
    int32_t unchecked_counts[6];
    int32_t pti_threadnum, pti_numrunning, pti_priority;
};

struct darwin_proc_taskallinfo {
    struct darwin_proc_bsdinfo pbsd;
    struct darwin_proc_taskinfo ptinfo;
};

struct darwin_proc_fdinfo {
    int32_t proc_fd;
    uint32_t proc_fdtype;
};

struct darwin_vinfo_stat {
    uint32_t vst_dev;
    uint16_t vst_mode, vst_nlink;
    uint64_t vst_ino;
    uint32_t vst_uid, vst_gid;
    int64_t vst_atime, vst_atimensec, vst_mtime, vst_mtimensec, vst_ctime, vst_ctimensec;
    int64_t vst_birthtime, vst_birthtimensec, vst_size, vst_blocks;
    int32_t vst_blksize;
    uint32_t vst_flags, vst_gen, vst_rdev;
    int64_t vst_qspare[2];
};

struct darwin_vnode_info {
    struct darwin_vinfo_stat vi_stat;
    int vi_type, vi_pad;
    int32_t vi_fsid[2];
};

struct darwin_vnode_info_path {
    struct darwin_vnode_info vip_vi;
    char vip_path[1024];
};

struct darwin_proc_vnodepathinfo {
    struct darwin_vnode_info_path pvi_cdir, pvi_rdir;
};

struct darwin_proc_fileinfo {
    uint32_t fi_openflags, fi_status;
    int64_t fi_offset;
    int32_t fi_type;
    uint32_t fi_guardflags;
};

struct darwin_vnode_fdinfowithpath {
    struct darwin_proc_fileinfo pfi;
    struct darwin_vnode_info_path pvip;
};

// Each version adds to the one before.
struct darwin_rusage_info_v0 {
    uint8_t ri_uuid[16];
    uint64_t ri_user_time, ri_system_time, ri_pkg_idle_wkups, ri_interrupt_wkups, ri_pageins;
    uint64_t ri_wired_size, ri_resident_size, ri_phys_footprint, ri_proc_start_abstime,
        ri_proc_exit_abstime;
};

struct darwin_rusage_info_v6 {
    struct darwin_rusage_info_v0 unchecked_v0;
    uint64_t ri_child_user_time, ri_child_system_time;
    uint64_t unchecked_v1[4];
    uint64_t ri_diskio_bytesread, ri_diskio_byteswritten;
    uint64_t unchecked_v3[9];
    uint64_t ri_logical_writes, ri_lifetime_max_phys_footprint;
    uint64_t unchecked_v4[6];
    uint64_t ri_flags;
    uint64_t ri_user_ptime;
    uint64_t unchecked_v6[19];
};
