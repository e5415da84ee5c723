// The numbers and structures of sysctl and uname.
// sdk: sys/sysctl.h sys/utsname.h sys/proc.h
#pragma once

#include "system/time/abi.h"

#include <stdint.h>

enum {
    DARWIN_CTL_UNSPEC = 0,
    DARWIN_CTL_KERN = 1,
    DARWIN_CTL_VM = 2,
    DARWIN_CTL_NET = 4,
    DARWIN_CTL_HW = 6,
    DARWIN_CTL_MACHDEP = 7,
    DARWIN_CTL_USER = 8,
    DARWIN_CTL_MAXNAME = 12,
    DARWIN_OID_AUTO_START = 100,
};

enum {
    DARWIN_KERN_OSTYPE = 1,
    DARWIN_KERN_OSRELEASE = 2,
    DARWIN_KERN_OSREV = 3,
    DARWIN_KERN_VERSION = 4,
    DARWIN_KERN_MAXPROC = 6,
    DARWIN_KERN_MAXFILES = 7,
    DARWIN_KERN_ARGMAX = 8,
    DARWIN_KERN_SECURELVL = 9,
    DARWIN_KERN_HOSTNAME = 10,
    DARWIN_KERN_HOSTID = 11,
    DARWIN_KERN_CLOCKRATE = 12,
    DARWIN_KERN_PROC = 14,
    DARWIN_KERN_POSIX1 = 17,
    DARWIN_KERN_NGROUPS = 18,
    DARWIN_KERN_JOB_CONTROL = 19,
    DARWIN_KERN_SAVED_IDS = 20,
    DARWIN_KERN_BOOTTIME = 21,
    DARWIN_KERN_NISDOMAINNAME = 22,
    DARWIN_KERN_MAXFILESPERPROC = 29,
    DARWIN_KERN_MAXPROCPERUID = 30,
    DARWIN_KERN_PROCARGS2 = 49,
    DARWIN_KERN_USRSTACK64 = 59,
    DARWIN_KERN_OSVERSION = 65,
    DARWIN_KERN_SAFEBOOT = 66,
};

enum {
    DARWIN_HW_MACHINE = 1,
    DARWIN_HW_MODEL = 2,
    DARWIN_HW_NCPU = 3,
    DARWIN_HW_BYTEORDER = 4,
    DARWIN_HW_PHYSMEM = 5,
    DARWIN_HW_USERMEM = 6,
    DARWIN_HW_PAGESIZE = 7,
    DARWIN_HW_VECTORUNIT = 13,
    DARWIN_HW_CPU_FREQ = 15,
    DARWIN_HW_CACHELINE = 16,
    DARWIN_HW_L1ICACHESIZE = 17,
    DARWIN_HW_L1DCACHESIZE = 18,
    DARWIN_HW_L2CACHESIZE = 20,
    DARWIN_HW_L3CACHESIZE = 22,
    DARWIN_HW_TB_FREQ = 23,
    DARWIN_HW_MEMSIZE = 24,
    DARWIN_HW_AVAILCPU = 25,
};

enum { DARWIN_VM_LOADAVG = 2, DARWIN_VM_SWAPUSAGE = 5, DARWIN_USER_CS_PATH = 1 };

enum {
    DARWIN_KERN_PROC_ALL = 0,
    DARWIN_KERN_PROC_PID = 1,
    DARWIN_KERN_PROC_PGRP = 2,
    DARWIN_KERN_PROC_TTY = 4,
    DARWIN_KERN_PROC_UID = 5,
    DARWIN_KERN_PROC_RUID = 6,
};

enum { DARWIN_SRUN = 2, DARWIN_SSTOP = 4, DARWIN_SZOMB = 5 };
enum { DARWIN_P_CONTROLT = 0x2, DARWIN_P_LP64 = 0x4, DARWIN_P_TRACED = 0x800 };
enum { DARWIN_EPROC_CTTY = 0x1, DARWIN_EPROC_SLEADER = 0x2 };
enum { DARWIN_FSCALE = 2048, DARWIN_MAXCOMLEN = 16 };

struct darwin_utsname {
    char sysname[256], nodename[256], release[256], version[256], machine[256];
};

struct darwin_clockinfo {
    int hz, tick, tickadj, stathz, profhz;
};

struct darwin_loadavg {
    uint32_t ldavg[3];
    long fscale;
};

struct darwin_xsw_usage {
    uint64_t xsu_total, xsu_avail, xsu_used;
    uint32_t xsu_pagesize, xsu_encrypted;
};

struct darwin_extern_proc {
    struct darwin_timeval p_un; // when it started
    uint64_t unchecked_pointers[2];
    int p_flag;
    char p_stat;
    int p_pid;
    char unchecked_accounting[198];
    char p_nice;
    char p_comm[DARWIN_MAXCOMLEN + 1];
    uint64_t unchecked_rest[4];
};

struct darwin__pcred {
    uint64_t unchecked_lock[10];
    uint32_t p_ruid, p_svuid, p_rgid, p_svgid;
    int p_refcnt;
};

struct darwin__ucred {
    int32_t cr_ref;
    uint32_t cr_uid;
    short cr_ngroups;
    uint32_t cr_groups[16];
};

struct darwin_eproc {
    uint64_t unchecked_pointers[2];
    struct darwin__pcred e_pcred;
    struct darwin__ucred e_ucred;
    uint64_t unchecked_vm[8];
    int e_ppid, e_pgid;
    short e_jobc;
    int32_t e_tdev;
    int e_tpgid;
    char unchecked_text[32];
    int32_t e_flag;
    char e_login[12];
    int32_t e_spare[4];
};

struct darwin_kinfo_proc {
    struct darwin_extern_proc kp_proc;
    struct darwin_eproc kp_eproc;
};
