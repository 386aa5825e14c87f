/* Heat spreading over a plate: two parallel nests inside a sequential time loop. */

void heat(int steps, int n, double now[n][n], double next[n][n])
{
#pragma scop
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        next[i][j] = 0.25 * (now[i - 1][j] + now[i + 1][j] + now[i][j - 1] + now[i][j + 1]);
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        now[i][j] = next[i][j];
  }
#pragma endscop
}

enum { SIDE = 400 };
static double now[SIDE][SIDE], next[SIDE][SIDE];

int main(void)
{
  for (int i = 0; i < SIDE; i++)
    for (int j = 0; j < SIDE; j++)
      now[i][j] = (i * j) % 17;
  heat(10, SIDE, now, next);
  return 0;
}
