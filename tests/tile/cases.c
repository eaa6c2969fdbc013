/* Each of these must get a tiling. x is below w, y below h, and z below 2; c holds numbers from 0 to n. */
#include "kernel.h"

KERNEL2(product) {
  float sum = 0;
  for (int k = 0; k < n; k++) sum += AT(a, y * n + k) * AT(b, k * w + x);
  AT(p, y * w + x) = sum;
}

KERNEL2(product_in_place_by_columns) {
  if (x >= w - 2 || y >= h - 1) return;
  for (int k = 0; k < n; k++) AT(r, x * h + y) += AT(d, x * n + k) * AT(d, k * h + y);
}

KERNEL2(product_if_long_enough) {
  if ((x >= w - 1) | (n < 17) | (y >= h - 2)) return;
  for (int k = 0; k < n; k++) AT(p, y * w + x) += AT(a, y * n + k) * AT(b, k * w + x);
}

KERNEL3(nearest_in_batches) {
  int best = -1;
  float least = INFINITY;
  for (int k = n - 1; k >= 0; k--) {
    const float gap = fabsf(AT(a, (z * w + x) * n + k) - AT(b, (z * h + y) * n + k));
    if (gap < least) least = gap, best = k;
  }
  AT(q, (z * h + y) * w + x) = best;
}

KERNEL1(filter) {
  float sum = 0;
  for (int k = 0; k < n; k++) sum += AT(b, k) * AT(a, x + k);
  AT(p, x) = sum;
}

KERNEL1(filter_backwards) {
  double sum = AT(r, x);
  for (int k = 0; k < n; k++) sum += AT(a, k) * AT(d, x + n - 1 - k);
  AT(r, x) = sum;
}

KERNEL1(filter_that_swaps_results) {
  if (x >= w - 2) return;
  const float old = AT(p, x + 1);
  float sum = 0;
  for (int k = 0; k < n; k++) sum += AT(a, x + k);
  AT(p, x + 1) = sum, AT(r, x) = old;
}

KERNEL1(filter_that_stores_first) {
  AT(q, x) = x;
  float sum = 0;
  for (int k = 0; k < 40; k++) sum += AT(a, x + k + AT(c, 0)) * AT(b, k);
  AT(p, x) = sum;
}

KERNEL1(search) {
  int low = 0, high = n;
  while (high - low > 1) {
    const int middle = (low + high) / 2;
    if (AT(a, middle) > AT(b, x))
      high = middle;
    else
      low = middle;
  }
  AT(p, x) = AT(a, high) - AT(a, low) * AT(b, low);
}

KERNEL2(search_by_pointer) {
  if (x >= w - 1) return;
  const double *at = &AT(d, n) - n;
  for (int left = n; left > 1 && *at < 0.9; left -= left / 2) at += at[left / 2] < AT(a, y * w + x) ? left / 2 : 0;
  AT(r, y * w + x) = *at;
}

KERNEL2(transpose) { AT(p, x * h + y) = AT(a, y * w + x) + AT(p, x * h + y); }

KERNEL2(columns_first) { AT(r, x * h + y) = 2 * AT(d, x * h + y); }

static int clamped(int value, int size) { return value < 0 ? 0 : value >= size ? size - 1 : value; }

KERNEL2(blur) {
  float sum = 0;
  for (int j = -1; j <= 1; j++)
    for (int i = -1; i <= 1; i++) sum += AT(b, 3 * j + i + 4) * AT(a, clamped(y + j, h) * w + clamped(x + i, w));
  AT(p, y * w + x) = sum;
}

KERNEL2(blur_with_edges) {
  if (x < 1 || y >= h - 1) return;
  float sum = 0;
  for (int j = -2; j <= 2; j++)
    for (int i = -1; i <= 1; i++)
      if (y + j >= 0 && y + j < h && x + i < w) sum += AT(a, (y + j) * w + x + i);
  AT(p, y * w + x) = sum;
}

KERNEL2(blur_of_any_radius) {
  for (int j = 0; j < n / 4; j++)
    for (int i = 0; i < n / 4; i++) AT(p, y * w + x) += AT(b, j * n + i) * AT(a, (y + j) * w + x + i);
}

KERNEL1(row_sum) {
  float sum = 0;
  for (int k = 0; k < n; k++) sum += AT(a, x * n + k) * AT(b, k);
  AT(p, x) = sum;
}

KERNEL1(row_by_pointer) {
  float sum = 0;
  for (const float *at = &AT(a, x * n), *end = &AT(a, x * n + n - 1) + 1; at != end; at++) sum += *at;
  AT(p, x) = sum;
}

KERNEL1(all_pairs_by_pointer) {
  const float own = AT(a, x);
  float sum = 0;
  for (const float *at = b, *end = &AT(b, 2 * n - 1) + 1; at != end; at += 2) sum += (at[0] - own) * at[1];
  AT(p, x) = sum;
}

KERNEL1(column_sum) {
  for (int k = 0; k < n; k++) AT(r, x) += AT(d, k * w + x);
}

KERNEL1(normalise_in_place) {
  float largest = AT(p, x * n), sum = 0;
  for (int k = 1; k < n; k++) largest = fmaxf(largest, AT(p, x * n + k));
  for (int k = 0; k < n; k++) sum += AT(p, x * n + k) = largest - AT(p, x * n + k);
  if (sum > 0.5f * n)
    for (int k = 0; k < n; k++) AT(p, x * n + k) /= sum;
  AT(r, x) = AT(p, x * n + n - 1);
}

KERNEL1(running_sum) {
  AT(r, x * n) = 0;
  for (int k = 1; k < n; k++) AT(r, x * n + k) = AT(r, x * n + k - 1) + AT(a, x * n + k);
}

KERNEL1(ragged_with_cutoff) {
  float first = 0, second = 0;
  int count = 0;
  for (int k = 0; k < AT(c, x); k++) {
    const float value = AT(a, AT(c, x * n + k));
    if (value < 0.5f) first += 1 / (2 + value), second -= value * k, count++;
  }
  AT(p, 2 * x) = first, AT(p, 2 * x + 1) = second, AT(q, x) = count;
}

KERNEL1(structs_of_eight) {
  for (int k = 0; k < 3; k++) AT(p, 8 * x + k) += AT(p, 8 * x + 3 + k) * AT(p, 8 * x + 7);
  AT(p, 8 * x + 3) = -AT(p, 8 * x + 6);
}

KERNEL2(structs_of_three) {
  for (int k = 0; k < 3; k++) AT(r, 3 * (y * w + x) + k) = AT(d, 3 * (y * w + x) + 2 - k) * k;
}
