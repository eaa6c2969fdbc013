#ifndef _SYSLOG_H
#define _SYSLOG_H 1

#include <features.h>

#define LOG_EMERG 0
#define LOG_ALERT 1
#define LOG_CRIT 2
#define LOG_ERR 3
#define LOG_WARNING 4
#define LOG_NOTICE 5
#define LOG_INFO 6
#define LOG_DEBUG 7
#define LOG_USER 8
#define LOG_DAEMON 24
#define LOG_PID 1
#define LOG_CONS 2

void openlog(const char *, int, int), syslog(int, const char *, ...), closelog(void);

#endif
