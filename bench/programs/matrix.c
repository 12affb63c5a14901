// Matrix products and a smoothing stencil: loops that vectorise only with alias and overflow information.
#include "random.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIZE = 192, ROUNDS = 400 };

struct matrix {
  int size;
  float* cells;
};

static struct matrix random_matrix(int size) {
  struct matrix matrix = {size, malloc(sizeof(float) * size * size)};
  for (int i = 0; i < size * size; i++) matrix.cells[i] = next_random() % 1000 / 500.0f / size;
  return matrix;
}

static void add_scaled_row(int count, float* restrict sum, const float* restrict row, float scale) {
  for (int i = 0; i < count; i++) sum[i] += row[i] * scale;
}

static void multiply(struct matrix* product, const struct matrix* a, const struct matrix* b) {
  for (int i = 0; i < product->size * product->size; i++) product->cells[i] = 0;
  for (int i = 0; i < a->size; i++)
    for (int k = 0; k < a->size; k++)
      add_scaled_row(b->size, &product->cells[i * a->size], &b->cells[k * b->size],
                     a->cells[i * a->size + k]);
}

static void smooth(struct matrix* result, const struct matrix* source) {
  for (int i = 1; i < source->size - 1; i++)
    for (int j = 1; j < source->size - 1; j++) {
      const float* centre = &source->cells[i * source->size + j];
      result->cells[i * result->size + j] =
          (centre[-1] + centre[1] + centre[-source->size] + centre[source->size]) / 4;
    }
}

int main(void) {
  // The size is hidden from the optimiser, as it would be if it came from a file.
  volatile int size = SIZE;
  struct matrix state = random_matrix(size), weights = random_matrix(size), product = random_matrix(size);
  for (int round = 0; round < ROUNDS; round++) {
    multiply(&product, &state, &weights);
    smooth(&state, &product);
  }
  double total = 0;
  for (int i = 0; i < SIZE * SIZE; i++) total += state.cells[i];
  printf("%.2f\n", total);
  free(state.cells);
  free(weights.cells);
  free(product.cells);
}
