# After `source env/ocl_env.sh`: make && ./smooth
CFLAGS = -std=c99 -O2 -Wall -Wextra

smooth: smooth.c
	$(CC) $(CFLAGS) -o $@ $< -ltelajax -lOpenCL
