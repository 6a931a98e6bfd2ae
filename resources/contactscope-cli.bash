# Completion for contactscope-cli. It reads the program's own help, so it always matches.
_contactscope_cli() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=
    if [ "$COMP_CWORD" -eq 1 ]; then
        words=$("$1" --help | sed -n 's/^  \([a-z][a-z-]*\)  .*/\1/p')
    elif [[ $word == -* ]]; then
        words=$("$1" "${COMP_WORDS[1]}" --help | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
    elif [[ $previous =~ ^--[a-z-]+$ ]]; then
        words=$("$1" "${COMP_WORDS[1]}" --help | sed -n "s/^  $previous \([^ ]*|[^ ]*\).*/\1/p" | tr '|' ' ')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _contactscope_cli contactscope-cli
