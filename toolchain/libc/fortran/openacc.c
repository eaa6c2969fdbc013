/* The one routine of the module `openacc` that a device has. */
enum { NOT_HOST = 4 };

int oclkit_acc_on_device_(const int *type) { return *type == NOT_HOST; }
