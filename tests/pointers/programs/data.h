/* What the kernels and their hosts share. */
struct Matrix {
  int rows;
  const int *start, *column;
  const double *value;
};

struct Node {
  int key;
  struct Node *child[2];
};

struct Tree {
  const struct Node *root;
};

struct Vertex {
  int weight, degree;
  struct Vertex **neighbours;
};

struct Span {
  int *data;
  long size;
};

struct Mesh {
  double scale;
  struct Span fields[2];
  union {
    int *pointer;
    long number;
  } either;
};
