#include "cli/terminal/prompt.hpp"

#include "cli/terminal/console.hpp"
#include "core/text.hpp"

#include <histedit.h>

#include <atomic>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>

namespace nimbers::cli {
namespace {

std::atomic<bool> prompt_interrupted = false;

void on_prompt_interrupt(int signal) {
    if (prompt_interrupted.exchange(true)) end_by_signal(signal);
}

/// A job that shows progress and stops at Ctrl-C. A signal handler may not touch a stop source, so progress does.
Job interruptible_job() {
    std::stop_source source;
    return {[source, show = terminal_job().progress](const Progress& progress) {
                if (prompt_interrupted) source.request_stop();
                if (show) show(progress);
            },
            source.get_token()};
}

} // namespace

void run_prompt(const std::function<void(std::string_view, const Job&)>& answer) {
    // libedit drops ⊕ and ⊗ unless the locale has multibyte characters.
    static_cast<void>(std::setlocale(LC_CTYPE, ""));
    if (MB_CUR_MAX == 1) static_cast<void>(std::setlocale(LC_CTYPE, "C.UTF-8"));

    const std::unique_ptr<History, void (*)(History*)> past{history_init(), history_end};
    const std::unique_ptr<EditLine, void (*)(EditLine*)> editor{el_init("nimber", stdin, stderr, stderr), el_end};
    if (!past || !editor) throw Error{"the terminal cannot be set up for editing"};
    HistEvent event{};
    history(past.get(), &event, H_SETSIZE, 1000);
    el_set(editor.get(), EL_EDITOR, "emacs");
    el_set(editor.get(), EL_SIGNAL, 1);
    el_set(editor.get(), EL_HIST, history, past.get());
    el_set(
        editor.get(), EL_PROMPT, +[](EditLine*) { return "nimber> "; });
    el_source(editor.get(), nullptr);

    struct sigaction interrupt {};
    interrupt.sa_handler = on_prompt_interrupt;
    sigaction(SIGINT, &interrupt, nullptr);

    for (;;) {
        prompt_interrupted = false;
        int count = 0;
        const char* const typed = el_gets(editor.get(), &count);
        if (typed == nullptr) {
            static_cast<void>(std::fputc('\n', stderr));
            if (prompt_interrupted) continue;
            return;
        }
        const std::string line{detail::trim(typed)};
        if (line == "quit" || line == "exit") return;
        if (line.empty() || line.starts_with('#')) continue;
        history(past.get(), &event, H_ENTER, line.c_str());
        answer(line, interruptible_job());
        flush_output();
    }
}

} // namespace nimbers::cli
