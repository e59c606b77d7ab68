#pragma once

#include <tileloom/formats/images.hpp>

#include "cli/shell.hpp"

namespace tileloom::testing {

/// Runs a program under Xvfb, and works its mouse and keys.
class Desktop : public Shell {
protected:
    /// `steps` is a shell script. In it, `said TEXT` waits for one more line that has the text, and
    /// `shot` has the viewer save its next screenshot. The program must end by itself.
    void drive(const std::string& program, const std::string& steps) const {
        folder.write("drive.sh", R"sh(set -e
)sh" + program + R"sh( 2>log &
program=$!
trap 'cat log >&2; kill -KILL $program 2>/dev/null' EXIT
read=0
said() {
    for try in $(seq 1200); do
        line=$(tail -n +$((read + 1)) log | grep -n -m 1 -F "$1" | cut -d: -f1)
        [ -z "$line" ] || { read=$((read + line)); return; }
        kill -0 $program
        sleep 0.1
    done
    echo "it never said: $1" >&2
    exit 1
}
shot() { xdotool key F12; said "Saved screenshot"; }
# SDL makes its window anew for OpenGL.
for try in $(seq 600); do
    window=$(xdotool search --onlyvisible --name ' - ') && break
    kill -0 $program
    sleep 0.1
done
xdotool windowfocus --sync $window mousemove 1270 5 sleep 0.3
)sh" + steps + "\nwait $program\ntrap - EXIT\n");
        // Xvfb would reset each time that xdotool leaves, and turn away a program that is starting.
        const Ended ended =
            sh("timeout 300 xvfb-run -a -s '-screen 0 1280x800x24 -noreset' sh drive.sh");
        ASSERT_EQ(ended.status, 0) << ended.err;
    }

    Image picture(const std::string& name) const {
        return *decode_image(contents_of(folder / name));
    }
};

}  // namespace tileloom::testing
