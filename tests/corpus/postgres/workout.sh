#!/bin/sh
set -eu
if [ "$(id -u)" = 0 ]; then
    exec unshare --user --ipc --map-user=65534 --map-group=65534 sh "$0"
fi
pg_ctl() { $RUN "${BIN%/*}/pg_ctl" -D data -w -t 300 "$@" >&2; }
ask() { "$PYTHON" "$CASE/client.py" "$(head -n 1 data/postmaster.pid)"; }

"$PYTHON" "$CASE/links.py" "$PKG"
$RUN "${BIN%/*}/initdb" -D data -U corpus -A trust -E UTF8 --no-locale --no-sync \
    -c shared_buffers=16MB -c max_connections=10 -c listen_addresses= \
    -c "unix_socket_directories=$PWD" -c wal_level=logical >&2
# pg_ctl starts the server through a shell, in a session of its own.
trap 'pg_ctl stop -m immediate' EXIT
pg_ctl start
ask <"$CASE/workout.sql"
pg_ctl restart -m immediate
echo 'select count(*), sum(id) from item;' | ask
trap - EXIT
pg_ctl stop
