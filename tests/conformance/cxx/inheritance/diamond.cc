#include <cstdio>

volatile int n = 4;

struct Body {
  double mass;
  explicit Body(double mass) : mass(mass) {}
  virtual double energy() const { return mass; }
  virtual ~Body() = default;
};
struct Moving : virtual Body {
  double speed;
  explicit Moving(double speed) : Body(1), speed(speed) {}
  double energy() const override { return mass * speed * speed / 2; }
};
struct Charged : virtual Body {
  int charge;
  explicit Charged(int charge) : Body(2), charge(charge) {}
  double energy() const override { return charge * 3 + mass; }
};
struct Ion : Moving, Charged {
  explicit Ion(int k) : Body(10 + k), Moving(k / 4.0), Charged(-k) {}
  double energy() const override { return Moving::energy() + Charged::energy(); }
};

int main() {
  for (int k = 1; k <= n; k++) {
    Charged *charged = k % 2 ? new Ion(k) : new Charged(k);
    Moving alone(k);
    Body *bodies[] = {charged, &alone};
    charged->mass += 0.5;
    printf("%g %g %g\n", charged->energy(), bodies[k / 2 % 2]->energy(), bodies[0]->mass);
    delete bodies[0];
  }
  return 0;
}
