int descend(int v, int depth);

int elsewhere(int v) { return descend(v, 3) + 100; }
