/* An image pipeline: three stages fuse, and the last cannot follow. */

void pipeline(int n, int m, float gain,
              float image[n][m], float dark[n][m],
              float edges[n][m])
{
  float level[n][m], tone[n][m], mix[n][m];
#pragma scop
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      level[i][j] =
          gain * (image[i][j] - dark[i][j]);

  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      tone[i][j] = level[i][j] /
          (1 + level[i][j] * level[i][j]);

  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      mix[i][j] = 3 * tone[i][j] + image[i][j];

  /* Reads the row below, which a fused loop
     has not made yet. */
  for (int i = 0; i < n - 1; i++)
    for (int j = 0; j < m; j++)
      edges[i][j] = mix[i + 1][j] - mix[i][j];
#pragma endscop
}

enum { N = 600, M = 800 };
static float image[N][M], dark[N][M], edges[N][M];

int main(void)
{
  for (int i = 0; i < N; i++)
    for (int j = 0; j < M; j++) {
      image[i][j] = (i * i + 7 * j) % 256 / 256.0f;
      dark[i][j] = (i + j) % 16 / 256.0f;
    }
  pipeline(N, M, 2.5f, image, dark, edges);
  return 0;
}
