package dev.configtranslator.model.format;

import com.google.common.base.Ascii;
import java.util.Optional;
import java.util.stream.Stream;

/** An enum that is stored, printed or parsed. Its external spelling is independent of the names of its constants. */
public interface StoredEnum {
    /** The spelling in files and output. Changing it changes the stored format or a published interface. */
    String getStoredName();

    /** Returns the constant of {@code type} whose stored name equals {@code text}, ignoring case. */
    static <E extends Enum<E> & StoredEnum> Optional<E> findConstant(Class<E> type, String text) {
        return Stream.of(type.getEnumConstants())
                .filter(constant -> Ascii.equalsIgnoreCase(constant.getStoredName(), text))
                .findFirst();
    }
}
