package workshop.checks.harness;

import java.nio.ByteBuffer;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.ProduceRequest;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.requests.RequestUtils;
import org.apache.kafka.common.requests.ResponseHeader;

/** A request on its way from a program to the broker. */
public final class Request {
  private final byte[] bytes;

  Request(byte[] bytes) {
    this.bytes = bytes;
  }

  byte[] bytes() {
    return bytes;
  }

  public ApiKeys kind() {
    return ApiKeys.forId(ByteBuffer.wrap(bytes).getShort());
  }

  public AbstractRequest body() {
    ByteBuffer rest = ByteBuffer.wrap(bytes);
    short version = RequestHeader.parse(rest).apiVersion();
    return AbstractRequest.parseRequest(kind(), version, new ByteBufferAccessor(rest)).request;
  }

  /** The response of a broker that does nothing, for this reason. */
  public byte[] refusal(Errors reason) {
    if (!isAnswered()) {
      return new byte[0];
    }
    ResponseHeader header = header().toResponseHeader();
    ByteBuffer response =
        RequestUtils.serialize(
            header.data(),
            header.headerVersion(),
            body().getErrorResponse(reason.exception()).data(),
            header().apiVersion());
    byte[] refusal = new byte[response.remaining()];
    response.get(refusal);
    return refusal;
  }

  public boolean isGrantedBy(byte[] response) {
    return !isAnswered()
        || AbstractResponse.parseResponse(ByteBuffer.wrap(response), header())
            .errorCounts()
            .keySet()
            .stream()
            .allMatch(Errors.NONE::equals);
  }

  /** Every request is, but for a send with acks=0. */
  boolean isAnswered() {
    return kind() != ApiKeys.PRODUCE || ((ProduceRequest) body()).acks() != 0;
  }

  private RequestHeader header() {
    return RequestHeader.parse(ByteBuffer.wrap(bytes));
  }
}
