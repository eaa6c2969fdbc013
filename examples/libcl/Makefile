# A Libcl project to copy. After `source env/ocl_env.sh`: make && ./cl_test
CFLAGS = -O2 -Wall -Wextra -Werror

cl_test: main.c libcl/libcl.a
	$(CC) $(CFLAGS) -I libcl/includes -I kernel_includes -o $@ $^ -lOpenCL

libcl/libcl.a: FORCE
	$(MAKE) -C libcl

clean:
	$(MAKE) -C libcl clean
	rm -f cl_test

.PHONY: clean FORCE
