heddle_library(measure . PUBLIC heddle_runtime PRIVATE heddle_frontend_c)
