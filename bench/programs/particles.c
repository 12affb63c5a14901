// Gravity between particles: scalar floating point, square roots and small structs passed by value.
#include "random.h"

#include <math.h>
#include <stdio.h>

enum { COUNT = 128, STEPS = 6500 };
static const double STEP = 1e-4, SOFTENING = 0.05;

struct vector {
  double x, y, z;
};
struct particle {
  struct vector position, velocity;
  double mass;
};

static struct vector add_scaled(struct vector a, struct vector b, double scale) {
  return (struct vector){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static double squared_length(struct vector v) { return v.x * v.x + v.y * v.y + v.z * v.z; }
static double random_fraction(void) { return next_random() / 4294967296.0; }

static void attract(struct particle* a, struct particle* b) {
  struct vector offset = add_scaled(b->position, a->position, -1);
  double squared = squared_length(offset) + SOFTENING;
  double pull = STEP / (squared * sqrt(squared));
  a->velocity = add_scaled(a->velocity, offset, pull * b->mass);
  b->velocity = add_scaled(b->velocity, offset, -pull * a->mass);
}

int main(void) {
  static struct particle particles[COUNT];
  struct particle* end = particles + COUNT;
  for (struct particle* p = particles; p < end; p++) {
    p->position.x = random_fraction();
    p->position.y = random_fraction();
    p->position.z = random_fraction();
    p->mass = random_fraction() / 10;
  }
  for (int step = 0; step < STEPS; step++)
    for (struct particle* p = particles; p < end; p++) {
      for (struct particle* other = p + 1; other < end; other++) attract(p, other);
      p->position = add_scaled(p->position, p->velocity, STEP);
    }
  double energy = 0;
  for (struct particle* p = particles; p < end; p++) energy += p->mass * squared_length(p->velocity) / 2;
  printf("%.6f\n", energy);
}
