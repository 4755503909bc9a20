package dev.podsim.scenarios.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;

class JUnitXmlTest {
    @Test
    void anyTextStaysText() throws Exception {
        String text = "<a b=\"c\">&]]>\0\033\ud800\uffff é😀";
        String shown = "<a b=\"c\">&]]>\\u0000\\u001b\\ud800\\uffff é😀";
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        JUnitXml.write(
                List.of(new JUnitXml.Suite(
                        text,
                        List.of(
                                new JUnitXml.Passed(text),
                                new JUnitXml.Failed(text, text, text + "\nmore"),
                                new JUnitXml.Skipped(text, text)))),
                out);

        Element root = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(out.toByteArray()))
                .getDocumentElement();
        Element failure = (Element) root.getElementsByTagName("failure").item(0);
        assertThat(List.of("tests", "failures", "skipped"))
                .map(root::getAttribute)
                .containsExactly("3", "1", "1");
        assertThat(failure.getAttribute("message")).isEqualTo(shown);
        assertThat(failure.getTextContent()).isEqualTo(shown + "\nmore");
    }
}
