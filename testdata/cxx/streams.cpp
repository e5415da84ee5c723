// flags: -lc++ -mmacos-version-min=13.3
#include "check.h"

#include <filesystem>
#include <format>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <regex>
#include <set>
#include <sstream>

namespace fs = std::filesystem;

static std::string contents(const fs::path &path) {
    return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

static void check_standard_streams() {
    std::ofstream("input") << "12 2.5 word\n";
    CHECK(freopen("input", "r", stdin) && freopen("output", "w", stdout));
    int integer;
    long double real;
    std::string word;
    CHECK(std::cin >> integer >> real >> word && !(std::cin >> integer) && std::cin.eof());
    std::cout << std::hex << std::showbase << 255 << ' ' << std::setw(6) << std::fixed
              << std::setprecision(2) << real;
    printf(" %s ", word.c_str());
    std::cout << std::boolalpha << true << ' ' << (void *)16 << std::endl;
    CHECK(contents("output") == "0xff   2.50 word true 0x10\n");
}

static void check_text() {
    CHECK(std::format("{:>6.2f}|{:#x}|{}", 3.14159, 255, 0.1) == "  3.14|0xff|0.1");
    CHECK(std::regex_replace("a1b22", std::regex("[[:digit:]]+"), "#") == "a#b#");
    std::tm time = {.tm_mday = 2, .tm_year = 120};
    CHECK((std::ostringstream() << std::put_time(&time, "%F %b")).str() == "2020-01-02 Jan");

    std::locale english("en_US.UTF-8");
    std::ostringstream grouped;
    grouped.imbue(english);
    grouped << 1234567;
    CHECK(grouped.str() == "1,234,567");
    std::wofstream wide;
    wide.imbue(english);
    wide.open("wide");
    wide << std::toupper(L'é', english) << std::flush;
    CHECK(contents("wide") == "É");
}

static void check_filesystem() {
    fs::create_directories("tree/inner");
    std::ofstream("tree/inner/file") << "data";
    fs::create_symlink("inner/file", "tree/link");
    CHECK(fs::copy_file("tree/link", "tree/copy") && contents("tree/copy") == "data");
    CHECK(fs::canonical("tree/link") == fs::current_path() / "tree/inner/file");
    fs::resize_file("tree/copy", 2);
    fs::permissions("tree/copy", fs::perms::owner_read);
    CHECK(fs::file_size("tree/copy") == 2 &&
          fs::status("tree/copy").permissions() == fs::perms::owner_read);
    auto earlier = fs::last_write_time("tree/link") - std::chrono::hours(1);
    fs::last_write_time("tree/link", earlier);
    CHECK(fs::last_write_time("tree/inner/file") == earlier && fs::space(".").capacity > 0);

    std::set<fs::path> found(fs::recursive_directory_iterator("tree"), {});
    CHECK((found == std::set<fs::path>{"tree/copy", "tree/inner", "tree/inner/file", "tree/link"}));
    try {
        fs::remove("tree");
        CHECK(!"it should have thrown");
    } catch (const fs::filesystem_error &error) {
        CHECK(error.code() == std::errc::directory_not_empty);
        CHECK(error.code().message() == "Directory not empty");
    }
    CHECK_EQUAL(fs::remove_all("tree"), 5);
}

int main() {
    check_standard_streams();
    check_text();
    check_filesystem();
}
