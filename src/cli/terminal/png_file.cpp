#include "cli/terminal/png_file.hpp"

#include "cli/terminal/console.hpp"

#include <algorithm>
#include <csetjmp>
#include <exception>

#include <png.h>

namespace nimbers::cli {
namespace {

/// libpng, with its long jumps turned into exceptions.
class PngWriter {
public:
    explicit PngWriter(OutputFile& file)
        : file_{&file}, png_{png_create_write_struct(PNG_LIBPNG_VER_STRING, this, on_error, nullptr)},
          info_{png_create_info_struct(png_)} {
        if (info_ == nullptr) {
            png_destroy_write_struct(&png_, nullptr);
            throw OutputError{"cannot start libpng"};
        }
        png_set_write_fn(png_, this, on_bytes, [](png_structp) {});
    }
    PngWriter(const PngWriter&) = delete;
    PngWriter& operator=(const PngWriter&) = delete;
    ~PngWriter() { png_destroy_write_struct(&png_, &info_); }

    void start(png_uint_32 width, png_uint_32 height) {
        guarded([&] {
            png_set_IHDR(png_, info_, width, height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                         PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
            png_set_sRGB(png_, info_, PNG_sRGB_INTENT_PERCEPTUAL);
            // A table repeats its colours exactly and has no gradients for a filter to find.
            png_set_filter(png_, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
            png_write_info(png_, info_);
        });
    }
    void write_row(const std::vector<png_byte>& row) {
        guarded([&] { png_write_row(png_, row.data()); });
    }
    void finish() {
        guarded([&] { png_write_end(png_, nullptr); });
    }

private:
    /// `calls` must hold nothing that has a destructor.
    template <class Calls>
    void guarded(Calls calls) {
        if (setjmp(png_jmpbuf(png_)) == 0) calls();
        if (failure_) std::rethrow_exception(failure_);
    }

    static void on_error(png_structp png, png_const_charp message) {
        static_cast<PngWriter*>(png_get_error_ptr(png))->failure_ =
            std::make_exception_ptr(OutputError{std::string{"libpng failed: "} + message});
        png_longjmp(png, 1);
    }

    static void on_bytes(png_structp png, png_bytep bytes, std::size_t count) {
        auto& writer = *static_cast<PngWriter*>(png_get_io_ptr(png));
        try {
            if (!writer.failure_) writer.file_->write({reinterpret_cast<const char*>(bytes), count});
        } catch (...) {
            writer.failure_ = std::current_exception();
        }
    }

    OutputFile* file_;
    std::exception_ptr failure_;
    png_structp png_;
    png_infop info_;
};

} // namespace

void write_png(OutputFile& file, const TablePicture& picture, std::size_t scale, const Job& job) {
    PngWriter png{file};
    png.start(static_cast<png_uint_32>(picture.width * scale), static_cast<png_uint_32>(picture.height * scale));
    std::vector<png_byte> row(3 * picture.width * scale);
    for (std::size_t y = 0; y < picture.height; ++y) {
        detail::checkpoint(job, "compressing", y, picture.height);
        auto out = row.begin();
        for (const auto& pixel : std::span{picture.pixels}.subspan(y * picture.width, picture.width)) {
            for (std::size_t i = 0; i < scale; ++i) out = std::copy(pixel.begin(), pixel.end(), out);
        }
        for (std::size_t i = 0; i < scale; ++i) png.write_row(row);
    }
    png.finish();
}

} // namespace nimbers::cli
