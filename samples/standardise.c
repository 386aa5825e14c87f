/* Scales each column to mean 0 and variance 1: two scalars to privatise, and sums that run down columns. */
#include <math.h>

void standardise(int n, int m, float table[n][m])
{
  float mean, spread;
#pragma scop
  for (int j = 0; j < m; j++) {
    mean = 0;
    for (int i = 0; i < n; i++)
      mean += table[i][j];
    mean /= n;

    spread = 0;
    for (int i = 0; i < n; i++)
      spread += (table[i][j] - mean) * (table[i][j] - mean);
    spread = sqrtf(spread / n + 1e-6f);

    for (int i = 0; i < n; i++)
      table[i][j] = (table[i][j] - mean) / spread;
  }
#pragma endscop
}
