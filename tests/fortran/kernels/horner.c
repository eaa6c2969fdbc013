/* Fortran calls this, and it calls Fortran. */
double multiply_add(double a, double _Complex z, const double *c);

double Horner(int n, const double *coefficients, double _Complex z) {
  double value = 0;
  for (int k = 0; k < n; k++) value = multiply_add(value, z, &coefficients[k]);
  return value;
}
