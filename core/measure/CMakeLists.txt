heddle_library(measure . PUBLIC heddle_runtime heddle_scalar)
