#!/usr/bin/env bash
# Neo4j Community on loopback, without Docker. Needs Java 17 or 21, and Maven.
#
#   server.sh start | stop | admin ARGUMENTS...
#
# NEO4J_HOME (.neo4j) holds the data, NEO4J_PORT (7687) is Bolt's port, and NEO4J_PASSWORD
# is the password of the user neo4j, which counts at the first start only.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "${NEO4J_HOME:=.neo4j}/conf"
home=$(cd "$NEO4J_HOME" && pwd)
port=${NEO4J_PORT:-7687}
jars=${XDG_CACHE_HOME:-$HOME/.cache}/mvso-kg/neo4j-$(cksum < "$here/pom.xml" | cut -d' ' -f1)
java=(java -cp "$jars/*" -Xmx2g -XX:+UseParallelGC
      --add-opens=java.base/java.{nio,io}=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED)

fail() { echo "error: $*" >&2; exit 2; }

install() {
    command -v java > /dev/null || fail "Neo4j needs Java 17 or 21"
    if [ ! -d "$jars" ]; then
        command -v mvn > /dev/null || fail "fetching Neo4j needs Maven"
        echo "Fetching Neo4j" >&2
        mvn -q -B -f "$here/pom.xml" dependency:copy-dependencies -DoutputDirectory="$jars.$$" >&2
        mv "$jars.$$" "$jars"
    fi
    [ -f "$home/conf/neo4j.conf" ] || cp "$here/neo4j.conf" "$home/conf/"
}

admin() { NEO4J_HOME=$home NEO4J_CONF=$home/conf "${java[@]}" org.neo4j.cli.AdminTool "$@"; }

running() { [ -f "$home/pid" ] && ps -o args= -ww -p "$(cat "$home/pid")" | grep -qF -- "--home-dir=$home"; }

set_first_password() {
    if [ -z "${NEO4J_PASSWORD:-}" ] && [ -t 0 ]; then
        read -rsp "Choose a password for the user neo4j (8 characters or more): " NEO4J_PASSWORD
        echo >&2
    fi
    [ -n "${NEO4J_PASSWORD:-}" ] || return 0
    # Through a pipe, since anyone on the machine can read a command's arguments.
    local escaped=${NEO4J_PASSWORD//\\/\\\\}
    admin dbms set-initial-password @<(printf -- '-- "%s"' "${escaped//\"/\\\"}") > /dev/null
}

start() {
    if running; then echo "Neo4j is already running"; return; fi
    install
    [ -f "$home/data/dbms/auth.ini" ] || set_first_password
    local guarded=false
    [ ! -f "$home/data/dbms/auth.ini" ] || guarded=true
    {
        cat "$here/neo4j.conf"
        echo "server.bolt.listen_address=:$port"
        echo "server.bolt.advertised_address=:$port"
        echo "dbms.security.auth_enabled=$guarded"
    } > "$home/conf/neo4j.conf"
    mkdir -p "$home/logs"
    : > "$home/logs/neo4j.log"
    nohup "${java[@]}" org.neo4j.server.CommunityEntryPoint \
        --home-dir="$home" --config-dir="$home/conf" < /dev/null > "$home/logs/console.log" 2>&1 &
    echo $! > "$home/pid"
    until grep -q 'Started\.' "$home/logs/neo4j.log"; do
        kill -0 $! 2> /dev/null || fail "Neo4j did not start: see $home/logs/neo4j.log"
        sleep 0.2
    done
    echo "Neo4j is at neo4j://127.0.0.1:$port"
    $guarded || echo "It has no password. Set NEO4J_PASSWORD before the first start to give it one."
}

stop() {
    running || { echo "Neo4j is not running"; return; }
    kill "$(cat "$home/pid")"
    while running; do sleep 0.2; done
    echo "Neo4j has stopped"
}

case ${1:-} in
    start | stop) "$1" ;;
    admin) install; admin "${@:2}" ;;
    *) fail "usage: server.sh start | stop | admin ARGUMENTS..." ;;
esac
