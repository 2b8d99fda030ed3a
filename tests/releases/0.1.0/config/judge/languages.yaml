format: 1
languages:
  old-c:
    title: C of 1989
    aliases: [c89]
    extensions: [.c89]
    compile: gcc -x c -std=c89 -o {program} {source}
    run: "{program}"
    time_factor: 1.5
    footprint_mib: 4
    environment: {LC_ALL: C}
    install: apt install gcc
    starter: "int main(void) { return 0; }\n"
