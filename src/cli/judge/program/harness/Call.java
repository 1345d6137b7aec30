package talchul;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Scanner;

/** Calls the method of a solution on the JSON arguments on standard input, and saves its value. */
public final class Call {
    private final String json;
    private int at;

    private Call(String json) {
        this.json = json;
    }

    private Object parse(Class<?> type) {
        if (type.isArray()) {
            List<Object> items = new ArrayList<>();
            while (json.charAt(at++) != ']') items.add(parse(type.getComponentType()));
            Object array = Array.newInstance(type.getComponentType(), items.size());
            for (int index = 0; index < items.size(); index++) Array.set(array, index, items.get(index));
            return array;
        }
        int start = at;
        while (at < json.length() && json.charAt(at) != ',' && json.charAt(at) != ']') at++;
        if (type == String.class) return json.substring(start + 1, at - 1);
        if (type == char.class) return json.charAt(start + 1);
        return Integer.valueOf(json.substring(start, at));
    }

    /** The words are the method's name, the value's file, and the type of each argument. */
    public static void main(String[] words) throws Exception {
        Scanner input = new Scanner(System.in, "UTF-8");
        Class<?>[] types = new Class<?>[words.length - 2];
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            types[index] = words[index + 2].equals("I") ? int.class : Class.forName(words[index + 2]);
            arguments[index] = new Call(input.nextLine()).parse(types[index]);
        }
        Class<?> solution = Class.forName("Solution");
        Constructor<?> constructor = solution.getDeclaredConstructor();
        Method method = solution.getDeclaredMethod(words[0], types);
        constructor.setAccessible(true);
        method.setAccessible(true);
        try {
            Object value = method.invoke(constructor.newInstance(), arguments);
            Files.write(Paths.get(words[1]), (value + "\n").getBytes("UTF-8"));
        } catch (InvocationTargetException wrapper) {
            Throwable error = wrapper.getCause();
            error.setStackTrace(Arrays.stream(error.getStackTrace())
                .filter(frame -> !frame.getClassName().matches(".*\\.reflect\\..*|talchul\\.Call"))
                .toArray(StackTraceElement[]::new));
            error.printStackTrace();
            System.exit(1);
        }
    }
}
