/* An image pipeline: three stages fuse into one sweep, and the last one cannot follow. */

void pipeline(int n, int m, float gain, const float image[n][m], const float dark[n][m], float edges[n][m])
{
    float level[n][m], toned[n][m], mixed[n][m];
#pragma scop
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            level[i][j] = gain * (image[i][j] - dark[i][j]);

    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            toned[i][j] = level[i][j] / (1 + level[i][j] * level[i][j]);

    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            mixed[i][j] = 0.75f * toned[i][j] + 0.25f * image[i][j];

    /* Reads the row below, which a fused loop has not made yet. */
    for (int i = 0; i < n - 1; i++)
        for (int j = 0; j < m; j++)
            edges[i][j] = mixed[i + 1][j] - mixed[i][j];
#pragma endscop
}

enum { ROWS = 600, COLUMNS = 800 };
static float image[ROWS][COLUMNS], dark[ROWS][COLUMNS], edges[ROWS][COLUMNS];

int main(void)
{
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLUMNS; j++) {
            image[i][j] = (float)((i * i + 7 * j) % 256) / 256;
            dark[i][j] = (float)((i + j) % 16) / 256;
        }
    pipeline(ROWS, COLUMNS, 2.5f, image, dark, edges);
    return 0;
}
