# shellcheck shell=bash
program main main.c
expect_status 0 run OS_ACTIVITY_DT_MODE=1 ./main
expect_match stdout '^... .. ..:..:.. [^ ]+ sender\[[0-9]+\] <Error>: 5: Resource temporarily unavailable$' \
    '<Debug>: filtered$' '<Info>: second$'
expect_no_match stdout 'not in the file'
expect_match stderr '^sender\[[0-9]+\]: second$' '^main\[[0-9]+\]: no client$'
expect_no_match stderr filtered
