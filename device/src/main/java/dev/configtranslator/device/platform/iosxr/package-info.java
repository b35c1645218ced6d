/** Everything that is specific to Cisco IOS XR. */
@NullMarked
package dev.configtranslator.device.platform.iosxr;

import org.jspecify.annotations.NullMarked;
