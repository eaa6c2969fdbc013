#ifndef _SYS_SYSINFO_H
#define _SYS_SYSINFO_H 1

#include <features.h>

int get_nprocs(void), get_nprocs_conf(void);
long get_phys_pages(void), get_avphys_pages(void);

#endif
