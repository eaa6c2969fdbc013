/* The prices of European options. */
#include <math.h>
#include <oclkit/kernel.h>

/* The cumulative normal distribution, by formula 26.2.17 of Abramowitz and Stegun. */
static float normal_cdf(float d) {
  float k = 1 / (1 + 0.2316419f * fabsf(d));
  float series = k * (0.31938153f + k * (-0.356563782f + k * (1.781477937f + k * (-1.821255978f + k * 1.330274429f))));
  float tail = 0.39894228f * expf(-0.5f * d * d) * series;
  return d > 0 ? 1 - tail : tail;
}

OCL_KERNEL void black_scholes(ocl_index i, float rate, float volatility, const float *price, const float *strike,
                              const float *years, float *call, float *put) {
  float s = price[i], k = strike[i], t = years[i];
  float spread = volatility * sqrtf(t);
  float d1 = (logf(s / k) + (rate + 0.5f * volatility * volatility) * t) / spread;
  float n1 = normal_cdf(d1), n2 = normal_cdf(d1 - spread);
  float discounted = k * expf(-rate * t);
  call[i] = s * n1 - discounted * n2;
  put[i] = discounted * (1 - n2) - s * (1 - n1);
}
