#include "pari/gp.hpp"

#include <pari/pari.h>

namespace nimbers::test {
namespace {

struct Interpreter {
    Interpreter() { pari_init_opts(std::size_t{1} << 27, 1 << 16, INIT_DFTm | INIT_noINTGMPm | INIT_noIMTm); }
    Interpreter(const Interpreter&) = delete;
    Interpreter& operator=(const Interpreter&) = delete;
    ~Interpreter() { pari_close_opts(INIT_DFTm | INIT_noINTGMPm | INIT_noIMTm); }
};

} // namespace

std::string gp(const std::string& line) {
    static const Interpreter interpreter;
    const pari_sp top = avma;
    std::string text = GENtostr_unquoted(gp_read_str(line.c_str()));
    set_avma(top);
    return text;
}

} // namespace nimbers::test
