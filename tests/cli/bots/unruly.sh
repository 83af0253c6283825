# A bot that plays the first legal move, and misbehaves in the way that its argument names.
# The faults of one move strike in seat 0 only, so that other games show the restart.
way=$1
echo $$ >> pids
case $way in
  stillborn) echo "ImportError: no module named brains" >&2; exit 3 ;;
  banner) echo "Welcome to my bot" ;;
  deaf) echo '{"type":"ready"}'; id=0
    while id=$((id + 1)); do echo "{\"id\":$id,\"action\":\"rock\"}"; done ;;
  family*) sleep 100 & echo $! >> pids; setsid sleep 100 & echo $! >> pids ;;
esac

while read -r line; do
  case $line in
    *'"type":"hello"'*) echo '{"type":"ready"}'; continue ;;
    *'"type":"start"'*) seat=${line#*'"seat":'}; seat=${seat%%,*}; continue ;;
    *'"type":"end"'*) continue ;;
    *'"type":"act"'*) ;;
    *) [ "$way" = fussy ] && exit 1; continue ;;
  esac
  id=${line#*'"id":'}; id=${id%%,*}
  action=${line#*'"legal":["'}; action=${action%%'"'*}
  case $way:$seat in
    crash:0) echo "ZeroDivisionError" >&2; exit 7 ;;
    orphan:0) sleep 100 & exit 7 ;;
    killed:0) kill -s KILL $$ ;;
    exit:0) exit 0 ;;
    hang:0) sleep 100 ;;
    unterminated:0) printf '{"id":%s,"action":"%s"}' "$id" "$action"; continue ;;
    garbage:0) echo "let me think" ;;
    wrong-id:0) id=$((id + 1)) ;;
    illegal:0) action=resign ;;
    flood:0) yes '{"type":"info","depth":1000000,"note":"still thinking about it"}' ;;
    long-line:0) cat /dev/zero ;;
    flood-stderr:0) yes "still thinking" >&2 ;;
    forgetful:*) [ "$id" -le 2 ] && action=paper ;;
    lazy:*) [ "$id" = 1 ] && sleep 1 ;;
    slow:*) sleep 0.6 ;;
    formula:*) echo 'x;=1+1;"@y' >&2; exit 1 ;;
    counted:*) for pid in $(cat pids); do [ -d "/proc/$pid" ] && printf .; done >> alive; echo >> alive ;;
    family-hang:*) : > thinking; sleep 100 ;;
    family:*) : > thinking ;;
    chatty:*) echo "thinking aloud" >&2
      printf '{"type":"info"}\r\n\r\n{"id":%s,"action":"%s","eval":0.5}\r\n' "$id" "$action"
      continue ;;
  esac
  echo "{\"id\":$id,\"action\":\"$action\"}"
done
[ "$way" = lingering ] && sleep 100
echo $$ >> exited
